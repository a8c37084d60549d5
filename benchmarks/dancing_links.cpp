// Counts exact covers by dancing links, branching on the first item with the fewest options. It
// reads a DLX file with no colours.
#include <climits>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>

namespace {

// A row's nodes lie side by side between spacers, whose `top` is negative.
struct Node {
    int up, down, top;
};
struct Item {
    int left, right, length;
};

class Links {
public:
    explicit Links(std::istream& file) {
        std::unordered_map<std::string, int> numbers;
        for (std::string line; std::getline(file, line);) {
            line = line.substr(0, line.find("//"));
            const std::size_t start = line.find_first_not_of(" \t\r");
            if (start == std::string::npos || line[start] == '|') continue;
            std::istringstream words(line);
            const int first = size();
            bool primary = true;
            for (std::string word; words >> word;) {
                if (first != 1) {
                    add_use(numbers.at(word));
                } else if (word == "|") {
                    primary = false;
                } else {
                    numbers[word] = add_item(primary);
                }
            }
            if (first != 1) nodes_.data()[first - 1].down = size() - 1;
            nodes_.push_back({first, 0, -1});
        }
    }

    std::uint64_t count() {
        Node* nodes = nodes_.data();
        const Item* items = items_.data();
        if (items[0].right == 0) return 1;
        int best = 0;
        int fewest = INT_MAX;
        for (int item = items[0].right; item != 0 && fewest != 0; item = items[item].right) {
            if (items[item].length < fewest) fewest = items[best = item].length;
        }
        if (fewest == 0) return 0;
        std::uint64_t total = 0;
        cover(best);
        for (int row = nodes[best].down; row != best; row = nodes[row].down) {
            rightwards(row, [&](int node) { cover(nodes[node].top); });
            total += count();
            leftwards(row, [&](int node) { uncover(nodes[node].top); });
        }
        uncover(best);
        return total;
    }

private:
    int size() const { return static_cast<int>(nodes_.size()); }

    int add_item(bool primary) {
        const int item = size();
        nodes_.push_back({item, item, item});
        items_.push_back(primary ? Item{items_[0].left, 0, 0} : Item{item, item, 0});
        if (primary) items_[0].left = items_.data()[items_[0].left].right = item;
        return item;
    }

    void add_use(int item) {
        const int node = size();
        const int last = nodes_.data()[item].up;
        nodes_.push_back({last, item, item});
        nodes_.data()[last].down = nodes_.data()[item].up = node;
        ++items_.data()[item].length;
    }

    template <class Use>
    void rightwards(int from, const Use& use) {
        const Node* nodes = nodes_.data();
        for (int node = from + 1; node != from;) {
            if (nodes[node].top < 0) {
                node = nodes[node].up;
            } else {
                use(node++);
            }
        }
    }

    template <class Use>
    void leftwards(int from, const Use& use) {
        const Node* nodes = nodes_.data();
        for (int node = from - 1; node != from;) {
            if (nodes[node].top < 0) {
                node = nodes[node].down;
            } else {
                use(node--);
            }
        }
    }

    void cover(int item) {
        Node* nodes = nodes_.data();
        Item* items = items_.data();
        items[items[item].left].right = items[item].right;
        items[items[item].right].left = items[item].left;
        for (int row = nodes[item].down; row != item; row = nodes[row].down) {
            rightwards(row, [&](int node) {
                const auto [up, down, top] = nodes[node];
                nodes[up].down = down;
                nodes[down].up = up;
                --items[top].length;
            });
        }
    }

    void uncover(int item) {
        Node* nodes = nodes_.data();
        Item* items = items_.data();
        for (int row = nodes[item].up; row != item; row = nodes[row].up) {
            leftwards(row, [&](int node) {
                const auto [up, down, top] = nodes[node];
                nodes[up].down = nodes[down].up = node;
                ++items[top].length;
            });
        }
        items[items[item].left].right = items[items[item].right].left = item;
    }

    std::vector<Node> nodes_{{0, 0, 0}};
    std::vector<Item> items_{{0, 0, 0}};
};

}  // namespace

int main(int argc, char** argv) {
    std::ifstream file(argc > 1 ? argv[1] : "");
    std::cout << Links(file).count() << '\n';
}
