#pragma once

#include <bt/decimal.hpp>
#include <bt/picture.hpp>
#include <span>
#include <string>
#include <vector>

#include "instance.hpp"
#include "network.hpp"

namespace tsptw {

struct Tour {
    Tour(const Instance& instance, std::span<const Arc> arcs);

    std::vector<Node> nodes;            // from 0 back to 0
    std::vector<bt::Decimal> arrivals;  // at each of them, before any waiting
    bt::Decimal travel_time;
};

std::string tour_text(const Instance& instance, const Tour& tour);

// A row for each node with its time window, those visited first, and the tour through them.
void draw_tour(const Instance& instance, const Tour& tour, bt::Picture& picture);

}  // namespace tsptw
