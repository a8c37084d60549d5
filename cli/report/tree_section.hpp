// A report's search tree, with a picture for each step. page/data.js has the type of its JSON.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/config/units.hpp"
#include "cli/output/formats/json_writer.hpp"
#include "cli/report/pictures.hpp"
#include "host/model/replay.hpp"
#include "search/job/incumbent.hpp"
#include "search/observe/outline.hpp"

namespace bt::cli {

class TreeSection {
public:
    TreeSection(const host::Model& model, const std::optional<host::Replay>& answer,
                std::optional<Decimal> cutoff, Clock::time_point until)
        : model_(model) {
        std::optional<host::Path> way;
        if (answer)
            way = answer->is_assignment() ? host::path_to(model, answer->path()) : answer->path();
        outline_ =
            search::outline_of(model, way ? &*way : nullptr, answer ? answer->gain() : 0,
                               cutoff ? search::level_below(*cutoff, model) : no_gain, until);
        weights_.resize(outline_.nodes.size());
        pictures_.resize(outline_.nodes.size());
        if (answer && model.goal() == Goal::best) best_ = answer->gain();
        const bool is_weighted = model.has_starts() || model.type().symmetry_weight != nullptr;
        for (std::size_t index = 0; index < outline_.nodes.size(); ++index) {
            const Node& node = outline_.nodes[index];
            const bool is_solution = node.kind == Node::Kind::solution;
            if (is_solution && best_) best_ = std::max(*best_, node.gain);
            if (!is_weighted || !(is_solution || is_start(node))) continue;
            const Walk walk = walk_to(node);
            weights_[index] = walk.weight * (is_solution ? model.weight(walk.state.get()) : 1);
        }
    }

    bool empty() const { return outline_.nodes.empty(); }

    // A refused choice is drawn as the last of its parent's state, and is never applied. The page
    // marks what that adds to the parent's picture.
    enum class Steps : bool { taken, refused };

    // Nodes that are reached after `until` have no picture.
    void draw(Steps steps, Pictures& pictures, Clock::time_point until) {
        if (model_.type().draw == nullptr) return;
        for (std::size_t index = 0; index < outline_.nodes.size() && Clock::now() < until;
             ++index) {
            const Node& node = outline_.nodes[index];
            const bool has_state =
                node.kind != Node::Kind::more && !(model_.has_starts() && node.path.empty());
            if (!has_state || (node.kind == Node::Kind::refused) != (steps == Steps::refused))
                continue;
            const Walk walk = walk_to(node);
            const bt_solution so_far{sizeof(bt_solution), walk.state.get(), walk.choices.data(),
                                     walk.depth};
            pictures_[index] = pictures.add([&](const bt_picture& out) {
                host::call_plugin(model_.type().draw, model_.self(), &so_far, &out);
            });
        }
    }

    std::string json() const {
        using Kind = Node::Kind;
        constexpr std::array kinds{"branched", "dead-end",   "refused", "cut",
                                   "solution", "unexplored", "more"};
        JsonWriter json;
        json.boolean("whole", outline_.is_whole)
            .number("starts", model_.has_starts() ? model_.origin_count() : 0)
            .array("nodes");
        for (std::size_t index = 0; index < outline_.nodes.size(); ++index) {
            const Node& node = outline_.nodes[index];
            json.object("")
                .text("kind", kinds.at(static_cast<std::size_t>(node.kind)))
                .number("depth",
                        node.path.size() - node.skipped + (node.kind == Kind::more ? 1 : 0))
                .text("words", is_start(node) ? "start " + std::to_string(node.path.front() + 1)
                                              : shortened(node.words, 120));
            if (model_.is_valued() && (node.kind == Kind::cut || node.kind == Kind::solution))
                json.text("value", model_.value_of(node.gain).text());
            if (node.kind == Kind::solution && node.gain == best_) json.boolean("best", true);
            if (weights_[index] != 0) json.number("weight", weights_[index]);
            if (!pictures_[index].empty()) json.literal("picture", pictures_[index]);
            json.close();
        }
        return json.finish();
    }

private:
    using Node = search::Outline::Node;

    struct Walk {
        host::State state;
        std::uint64_t weight;  // of its start
        std::string choices{};
        std::size_t depth = 0;
    };

    // Not a Replay, which knows nothing of starts and takes no refused choice.
    Walk walk_to(const Node& node) const {
        auto next = node.path.begin();
        host::Origin origin = model_.origin(model_.has_starts() ? *next++ : 0);
        Walk walk{std::move(origin.state), origin.weight};
        for (; next != node.path.end(); ++next, ++walk.depth) {
            const host::Choices choices = model_.choices(walk.state.get(), *next + 1);
            if (*next >= choices.size()) throw host::PluginFailure("choices is not deterministic");
            walk.choices.append(static_cast<const char*>(choices[*next]), choices.stride);
            if (node.kind != Node::Kind::refused || next + 1 != node.path.end())
                model_.apply(walk.state.get(), choices[*next]);
        }
        return walk;
    }

    bool is_start(const Node& node) const {
        return model_.has_starts() && node.path.size() == 1 && node.kind != Node::Kind::more;
    }

    const host::Model& model_;
    search::Outline outline_;
    std::optional<Gain> best_;            // of the answer and of the solutions in the tree
    std::vector<std::uint64_t> weights_;  // of the starts and solutions of a count by symmetry
    std::vector<std::string> pictures_;
};

}  // namespace bt::cli
