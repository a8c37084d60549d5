// Beams of doubling width, a few layers in each turn.
#pragma once

#include <array>
#include <optional>

#include "search/engines/beam_pass.hpp"
#include "search/scheduler/search.hpp"

namespace bt::search {

class BeamSearch : public Search {
public:
    explicit BeamSearch(ProvingContext& context) : context_(context) {}

    const char* name() const override { return "a beam"; }
    bool is_ready() override;
    void run(std::uint64_t nodes) override;
    double doublings_to_proof() const override { return doublings_to_proof_; }

private:
    bool begin_pass();
    void end_pass();

    ProvingContext& context_;
    std::optional<OpenOrigin> root_;
    std::optional<Beam> beam_;
    bool is_in_pass_ = false;
    bool has_given_up_ = false;
    std::uint64_t pass_nodes_ = 0;
    std::uint64_t nodes_ = 0;
    Seconds time_{};
    std::array<double, 3> overflows_{};  // of the last passes, the latest first
    double doublings_to_proof_ = 0;
};

}  // namespace bt::search
