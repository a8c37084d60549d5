#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <string>
#include <string_view>

namespace exact_cover {

// Millions of short texts in large blocks. A vector of strings would take too long to grow or to
// free for a stop to be quick.
class TextList {
public:
    TextList() = default;
    // A copy would point into the blocks of the original.
    TextList(TextList&&) noexcept = default;
    TextList& operator=(TextList&&) noexcept = default;

    void add(std::string_view text) {
        constexpr std::size_t block_size = 65536;
        if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() < text.size())
            blocks_.emplace_back().reserve(std::max(block_size, text.size()));
        std::string& block = blocks_.back().append(text);
        texts_.push_back(std::string_view(block).substr(block.size() - text.size()));
    }

    std::string_view operator[](std::size_t index) const { return texts_[index]; }

private:
    std::deque<std::string> blocks_;
    std::deque<std::string_view> texts_;
};

}  // namespace exact_cover
