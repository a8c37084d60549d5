#include "scaling.hpp"

#include <algorithm>
#include <bt/reader.hpp>
#include <cmath>
#include <string>
#include <vector>

namespace tsptw {
namespace {

constexpr Time too_large = Time{1} << 50;

bool is_huge(const Number& number) { return number.real >= static_cast<double>(too_large) / 2; }

class Scaler {
public:
    Scaler(std::size_t size, std::span<const Number> times)
        : size_(size), times_(times), is_needed_(times.size(), true), whole_(times.size()) {}

    Instance instance() {
        refuse_bad_times();
        if (!scale_exactly()) {
            set_aside_needless_times();
            if (!scale_exactly()) scale_roughly();
            fill_in_needless_times();
        }
        Instance instance;
        instance.places = places_;
        if (long_line_ != 0) instance.unrounded.emplace(size_, times_, long_line_);
        for (std::size_t node = 0; node < size_; ++node) {
            const auto row = std::span(whole_).subspan(arc(node, 0), size_);
            instance.travel.emplace_back(row.begin(), row.end())[node] = 0;
            if (times_[arc(node, node)].real != 0)
                bt::Reader::note("the travel times from a node to itself are ignored");
            instance.earliest.push_back(whole_[earliest(node)]);
            instance.latest.push_back(whole_[latest(node)]);
            if (times_[earliest(node)].real > times_[latest(node)].real ||
                instance.earliest.back() > instance.latest.back())
                bt::Reader::fail_at(times_[latest(node)].line,
                                    "node " + std::to_string(node) +
                                        "'s window closes before it opens: it is from " +
                                        times_[earliest(node)].text() + " to " +
                                        times_[latest(node)].text());
        }
        return instance;
    }

private:
    std::size_t arc(std::size_t from, std::size_t to) const { return from * size_ + to; }
    std::size_t earliest(std::size_t node) const { return size_ * size_ + 2 * node; }
    std::size_t latest(std::size_t node) const { return earliest(node) + 1; }
    bool is_latest(std::size_t at) const {
        return at >= earliest(0) && (at - earliest(0)) % 2 == 1;
    }

    void refuse_bad_times() const {
        for (const Number& time : times_) {
            if (time.real < 0)
                bt::Reader::fail_at(
                    time.line, "a time is " + bt::quote(time.text()) + "; it cannot be negative");
        }
    }

    bool scale_exactly() {
        places_ = 0;
        for (std::size_t at = 0; at < times_.size(); ++at) {
            if (!is_needed_[at]) continue;
            if (!times_[at].exact) return false;
            places_ = std::max(places_, times_[at].exact->places);
        }
        for (std::size_t at = 0; at < times_.size(); ++at) {
            if (!is_needed_[at]) continue;
            whole_[at] = times_[at].exact->with_places(places_).value_or(too_large);
            if (whole_[at] >= too_large) return false;
        }
        return horizon_ * std::pow(10.0, places_) < static_cast<double>(too_large) / 2;
    }

    // Arcs that no tour can take, and deadlines that no tour can miss.
    void set_aside_needless_times() {
        double last_opening = 0;
        double longest_tour = 0;
        for (std::size_t from = 0; from < size_; ++from) {
            last_opening = std::max(last_opening, times_[earliest(from)].real);
            double longest = 0;
            for (std::size_t to = 0; to < size_; ++to) {
                const Number& time = times_[arc(from, to)];
                const Number& deadline = times_[latest(to)];
                // The margin is for the rounding of the two to doubles.
                const bool is_late = time.real > deadline.real * (1 + 1e-12);
                is_needed_[arc(from, to)] = from != to && !is_late && !is_huge(time);
                if (is_needed_[arc(from, to)]) longest = std::max(longest, time.real);
                if (from != to && is_huge(time))
                    bt::Reader::note("an arc with a huge time is never taken");
            }
            longest_tour += longest;
        }
        const double end_of_any_tour = (last_opening + longest_tour) * (1 + 1e-12);
        for (std::size_t node = 0; node < size_; ++node) {
            const double deadline = times_[latest(node)].real;
            is_needed_[latest(node)] = deadline <= end_of_any_tour;
            horizon_ = std::max(horizon_, std::min(deadline, end_of_any_tour));
        }
    }

    // Travel is rounded down and deadlines up, so that no tour that is on time is lost.
    void scale_roughly() {
        std::size_t largest = earliest(0);
        for (std::size_t at = 0; at < times_.size(); ++at) {
            if (is_needed_[at] && times_[at].real > times_[largest].real) largest = at;
        }
        const double span = std::max(horizon_, times_[largest].real);
        if (span >= static_cast<double>(too_large) / 2)
            bt::Reader::fail_at(times_[largest].line,
                                "with the time " + times_[largest].text() +
                                    ", a tour could pass 2^49; use a larger unit");
        // Below 2^40, the error of a double is far less than `noise`.
        constexpr double noise = 1e-3;
        for (places_ = 9; places_ > 0 && span * std::pow(10.0, places_) >= 0x1p40;) --places_;
        const double unit = std::pow(10.0, places_);
        for (std::size_t at = 0; at < times_.size(); ++at) {
            if (!is_needed_[at]) continue;
            const Number& time = times_[at];
            whole_[at] = static_cast<Time>(is_latest(at) ? std::ceil(time.real * unit - noise)
                                                         : std::floor(time.real * unit + noise));
            if ((time.exact && time.exact->places <= places_) || long_line_ != 0) continue;
            long_line_ = time.line;
            bt::Reader::note("times are rounded to " + std::to_string(places_) +
                             " decimal places, in a tour's favour, so " + time.text() +
                             " is read as " + bt::Decimal{whole_[at], places_}.text());
        }
    }

    void fill_in_needless_times() {
        const double unit = std::pow(10.0, places_);
        Time last_deadline = 0;
        for (std::size_t node = 0; node < size_; ++node) {
            if (const std::size_t at = latest(node); !is_needed_[at]) {
                const double deadline = std::ceil(times_[at].real * unit - 1e-3);
                const bool fits = deadline < static_cast<double>(too_large) / 2;
                whole_[at] = static_cast<Time>(fits ? deadline : std::ceil(horizon_ * unit));
                if (!fits)
                    bt::Reader::note(
                        "a window that closes after any tour could end is shown as closing then");
            }
            last_deadline = std::max(last_deadline, whole_[latest(node)]);
        }
        for (std::size_t at = 0; at < earliest(0); ++at) {
            if (!is_needed_[at]) whole_[at] = last_deadline + 1;
        }
    }

    std::size_t size_;
    std::span<const Number> times_;
    std::vector<bool> is_needed_;
    std::vector<Time> whole_;
    int places_ = 0;
    std::uint64_t long_line_ = 0;  // of the first time that is rounded
    double horizon_ = 0;           // no tour that is on time goes past it
};

}  // namespace

Instance scaled(std::size_t size, std::span<const Number> times) {
    return Scaler(size, times).instance();
}

}  // namespace tsptw
