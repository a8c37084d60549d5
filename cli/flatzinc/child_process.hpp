// Another program, which runs beside this one. Its streams are files in memory, so neither waits
// for the other, and it holds no pipe of this one's open.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "system/units.hpp"

namespace bt::cli {

class ChildProcess {
public:
    // Where the program finds `attachment`.
    static constexpr const char* attachment_path = "/dev/fd/3";

    ChildProcess(std::vector<std::string> command, const std::string& input,
                 const std::string& attachment = "");
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();  // it ends the program

    // Its standard output, if it succeeds by then.
    std::optional<std::string> output_by(Clock::time_point deadline);

private:
    int output_;
    pid_t process_ = -1;
};

}  // namespace bt::cli
