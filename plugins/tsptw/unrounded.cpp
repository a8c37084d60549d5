#include "unrounded.hpp"

#include <algorithm>
#include <bt/reader.hpp>
#include <string>

namespace tsptw {
namespace {

__extension__ using Fine = __int128;  // in units of 10^-18

Fine fine_of(const Number& time) {
    if (!time.exact || time.exact->places > 18)
        return static_cast<Fine>(static_cast<long double>(std::min(time.real, 1e17)) * 1e18L);
    Fine fine = time.exact->digits;
    for (int place = time.exact->places; place < 18; ++place) fine *= 10;
    return fine;
}

constexpr const char* way_out =
    "; write the times with fewer digits, or set params.accept_rounding=true";

}  // namespace

Unrounded::Unrounded(std::size_t size, std::span<const Number> times, std::uint64_t long_line)
    : size_(size), times_(times.begin(), times.end()), long_line_(long_line) {}

void Unrounded::refuse_if_late(const std::vector<std::size_t>& tour) const {
    const auto windows = std::span(times_).subspan(size_ * size_);
    Fine now = fine_of(windows[0]);
    for (std::size_t stop = 1; stop < tour.size(); ++stop) {
        const std::size_t node = tour[stop];
        if (node != tour[stop - 1]) now += fine_of(times_[tour[stop - 1] * size_ + node]);
        if (const Number& deadline = windows[2 * node + 1]; now > fine_of(deadline))
            bt::Reader::fail_at(
                deadline.line,
                "a tour reaches node " + std::to_string(node) + " by " + deadline.text() +
                    " only because its times are rounded, and is late without that" +
                    (long_line_ != 0 ? way_out
                                     : "; set params.rounding, or params.accept_rounding=true"));
        now = std::max(now, fine_of(windows[2 * node]));
    }
}

void Unrounded::refuse_count() const {
    if (long_line_ != 0)
        bt::Reader::fail_at(
            long_line_,
            std::string("a time here must be rounded, so a count could include late tours") +
                way_out);
}

}  // namespace tsptw
