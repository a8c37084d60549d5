// Work that is done in a forked copy of this process, under limits of its own. It may call the
// plugin: whether it is slow, runs out of memory, throws or crashes, the run is not affected.
#pragma once

#include <sys/types.h>

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "system/units.hpp"

namespace bt::cli {

class SideProcess {
public:
    // Hands back a named text, which holds no zero byte. A later one replaces one of the same name.
    using Send = std::function<void(std::string_view name, std::string_view text)>;
    // Work may send this, with no text, before a last part that nobody will miss.
    static constexpr const char* finished_mark = "finished";
    struct Results {
        std::map<std::string, std::string> texts;
        bool is_finished = false;
    };

    // Returns at once. `memory` is on top of what this process holds.
    SideProcess(Seconds time, Bytes memory, const std::function<void(const Send&)>& work);
    SideProcess(const SideProcess&) = delete;
    SideProcess& operator=(const SideProcess&) = delete;
    ~SideProcess();

    // Waits until the work ends or its time is up, and gives what it has sent.
    Results collect();

private:
    void end();

    Clock::time_point deadline_;
    int file_;  // in memory, so that the work never waits for a reader
    pid_t process_ = -1;
};

}  // namespace bt::cli
