#include "cli/flatzinc/child_process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <sstream>
#include <thread>

#include "cli/output/files/blocking_write.hpp"

namespace bt::cli {
namespace {

// It is negative after a failure.
int file_in_memory(const std::string& contents) {
    const int file = memfd_create("child", MFD_CLOEXEC);
    if (file < 0 || (write_all(file, contents) == 0 && lseek(file, 0, SEEK_SET) == 0)) return file;
    close(file);
    return -1;
}

}  // namespace

ChildProcess::ChildProcess(std::vector<std::string> command, const std::string& input,
                           const std::string& attachment)
    : output_(file_in_memory("")) {
    std::vector<char*> words;
    words.reserve(command.size() + 1);
    for (std::string& word : command) words.push_back(word.data());
    words.push_back(nullptr);
    const int input_file = file_in_memory(input);
    const int attached_file = file_in_memory(attachment);
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    if (posix_spawn_file_actions_adddup2(&streams, input_file, STDIN_FILENO) != 0 ||
        posix_spawn_file_actions_adddup2(&streams, output_, STDOUT_FILENO) != 0 ||
        posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, "/dev/null", O_WRONLY, 0) != 0 ||
        posix_spawn_file_actions_adddup2(&streams, attached_file, 3) != 0 ||
        posix_spawn(&process_, words.front(), &streams, nullptr, words.data(), environ) != 0)
        process_ = -1;
    posix_spawn_file_actions_destroy(&streams);
    close(input_file);
    close(attached_file);
}

ChildProcess::~ChildProcess() {
    close(output_);
    if (process_ < 0) return;
    kill(process_, SIGKILL);
    waitpid(process_, nullptr, 0);
}

std::optional<std::string> ChildProcess::output_by(Clock::time_point deadline) {
    if (process_ < 0) return std::nullopt;
    int status = -1;
    while (waitpid(process_, &status, WNOHANG) == 0) {
        if (Clock::now() >= deadline) return std::nullopt;
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    process_ = -1;
    if (status != 0) return std::nullopt;
    std::ostringstream text;
    text << std::ifstream("/proc/self/fd/" + std::to_string(output_)).rdbuf();
    return text.str();
}

}  // namespace bt::cli
