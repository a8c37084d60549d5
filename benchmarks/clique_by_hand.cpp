// Maximum clique as a plain recursion. It shares the plugin's vertex order and colouring, so what
// is left to compare is the search. It reads a DIMACS text file.
#include <fstream>
#include <iostream>
#include <limits>

#include "clique/colouring.hpp"
#include "clique/graph.hpp"

namespace {

template <std::size_t Words>
class Solver {
public:
    using Vertices = bt::SmallSet<Words>;

    explicit Solver(const clique::Graph& graph)
        : neighbours_(clique::narrowed_neighbours<Words>(graph)), colour_(neighbours_) {
        Vertices all;
        for (std::size_t vertex = 0; vertex < graph.size(); ++vertex) all.insert(vertex);
        grow(all, 0);
    }

    std::int64_t best = 0;

private:
    void grow(Vertices candidates, std::int64_t size) {
        std::array<clique::Coloured, Vertices::capacity> order;
        for (std::size_t left = colour_(candidates, best - size, order.data()); left-- > 0;) {
            const auto [vertex, colour] = order[left];
            if (size + colour <= best) return;
            const Vertices next = candidates & neighbours_[vertex];
            if (next.empty()) {
                best = std::max(best, size + 1);
            } else {
                grow(next, size + 1);
            }
            candidates.erase(vertex);
        }
    }

    std::vector<Vertices> neighbours_;
    clique::Colouring<Words> colour_;
};

}  // namespace

int main(int argc, char** argv) {
    std::ifstream file(argc > 1 ? argv[1] : "");
    clique::Graph read;
    for (std::string kind; file >> kind;
         file.ignore(std::numeric_limits<std::streamsize>::max(), '\n')) {
        std::size_t a = 0;
        std::size_t b = 0;
        if (kind == "e" && file >> a >> b) read.connect(a - 1, b - 1);
        if (kind == "p" && file >> kind >> a) {
            while (read.size() < a) read.add_vertex(0);
        }
    }
    const clique::Graph graph = in_degeneracy_order(read);
    if (graph.size() <= 256) {
        std::cout << Solver<4>(graph).best << '\n';
    } else {
        std::cout << (graph.size() <= 512 ? Solver<8>(graph).best : Solver<16>(graph).best) << '\n';
    }
}
