#include "cli/report/side_process.hpp"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <sstream>
#include <thread>
#include <utility>

#include "cli/output/files/blocking_write.hpp"
#include "host/boundary.hpp"
#include "run/supervision/signals.hpp"
#include "system/machine.hpp"

namespace bt::cli {
namespace {

// The copy keeps its own time, since the run may be busy, or may have been killed.
void limit_own_use(Seconds time, Bytes memory) {
    std::ignore = std::signal(SIGALRM, SIG_DFL);
    const auto microseconds = std::chrono::ceil<std::chrono::microseconds>(time).count();
    const itimerval timer{.it_interval = {},
                          .it_value = {microseconds / 1'000'000, microseconds % 1'000'000}};
    setitimer(ITIMER_REAL, &timer, nullptr);
    rlimit data{};
    getrlimit(RLIMIT_DATA, &data);
    data.rlim_cur = std::min<rlim_t>(data.rlim_cur, system::data_memory() + memory);
    setrlimit(RLIMIT_DATA, &data);
}

// So that the copy writes nothing to the run's streams, and holds none of its locks.
void close_all_but(int kept) {
    constexpr int past_the_runs_own = 256;
    for (int descriptor = 0; descriptor < past_the_runs_own; ++descriptor) {
        if (descriptor != kept) close(descriptor);
    }
}

}  // namespace

SideProcess::SideProcess(Seconds time, Bytes memory, const std::function<void(const Send&)>& work)
    : deadline_(Clock::now() + on_the_clock(time)), file_(memfd_create("report", MFD_CLOEXEC)) {
    if (file_ < 0) return;
    process_ = fork();
    if (process_ != 0) return;
    try {
        run::end_quietly_at_a_crash();
        close_all_but(file_);
        limit_own_use(time, memory);
        const host::WarningScope no_warnings(nullptr);
        const host::StopScope never_stopped(nullptr);
        const Send send = [this](std::string_view name, std::string_view text) {
            const std::string record = std::string(name) + '\0' + std::string(text) + '\0';
            if (write_all(file_, record) != 0) _exit(1);
        };
        work(send);
        send(finished_mark, "");
    } catch (...) {
        _exit(1);
    }
    _exit(0);
}

SideProcess::~SideProcess() {
    end();
    if (file_ >= 0) close(file_);
}

void SideProcess::end() {
    const pid_t process = std::exchange(process_, -1);
    if (process < 0 || waitpid(process, nullptr, WNOHANG) != 0) return;
    kill(process, SIGKILL);
    waitpid(process, nullptr, 0);
}

SideProcess::Results SideProcess::collect() {
    while (process_ > 0 && Clock::now() < deadline_) {
        if (waitpid(process_, nullptr, WNOHANG) != 0) process_ = -1;
        std::this_thread::sleep_for(std::chrono::microseconds(500));
    }
    end();
    std::stringstream sent;
    std::array<char, 1 << 16> chunk;
    lseek(file_, 0, SEEK_SET);
    for (ssize_t size = 0; (size = read(file_, chunk.data(), chunk.size())) > 0;)
        sent.write(chunk.data(), size);
    Results results;
    // A record that was cut off has no last zero, and so reaches the end of the stream.
    for (std::string name, text;
         std::getline(sent, name, '\0') && std::getline(sent, text, '\0') && !sent.eof();)
        results.texts[name] = text;
    results.is_finished = results.texts.erase(finished_mark) != 0;
    return results;
}

}  // namespace bt::cli
