// Keys as bytes, and choices as text.
#include <gtest/gtest.h>

#include <bt/plugin.hpp>
#include <map>
#include <set>
#include <string_view>

namespace {

using bt::detail::can_spell;
using bt::detail::KeyLike;
using bt::detail::spelling_of;

// Each of these differs from each other, and is equal to its copy, which lies elsewhere.
template <class Key>
void expect_all_different(const std::vector<Key>& keys) {
    const auto bytes = [](const Key& key) {
        const auto& flat = bt::detail::flattened(key);
        const bt_bytes view = bt::detail::bytes_of(flat);
        return std::string(static_cast<const char*>(view.data), view.size);
    };
    const std::vector<Key> copies(keys.begin(), keys.end());
    for (std::size_t a = 0; a < keys.size(); ++a) {
        for (std::size_t b = 0; b < keys.size(); ++b)
            EXPECT_EQ(bytes(keys[a]) == bytes(copies[b]), a == b) << a << " and " << b;
    }
}

TEST(Keys, BytesAreEqualOnlyIfTheKeysAre) {
    expect_all_different<std::pair<char, long>>({{1, 2}, {2, 1}, {0, 0}, {1, 0}});
    expect_all_different<std::pair<std::string, std::string>>(
        {{"ab", "c"}, {"a", "bc"}, {"", "abc"}});
    expect_all_different<std::vector<std::vector<int>>>({{}, {{}}, {{}, {}}, {{1}, {}}, {{}, {1}}});
    expect_all_different<std::vector<bool>>({{}, {false}, {false, true}, {true, false}});
    expect_all_different<std::tuple<int, std::set<int>, bool>>(
        {{1, {2}, true}, {1, {2, 3}, true}, {1, {2}, false}});
    expect_all_different<std::map<std::string, int>>({{{"a", 1}}, {{"a", 2}}, {{"b", 1}}});
    expect_all_different<std::array<std::string, 2>>({{"a", ""}, {"", "a"}});
}

TEST(Keys, AViewIsItsTextAndNotItsAddress) {
    const std::string twice = "samesame";
    const auto key = [&](std::size_t start) {
        return bt::detail::flattened(std::vector{std::string_view(twice).substr(start, 4)});
    };
    EXPECT_EQ(key(0), key(4));
    EXPECT_NE(key(0), key(1));
}

static_assert(!KeyLike<double> && !KeyLike<std::pair<int, float>> && !KeyLike<std::vector<int*>>);

TEST(Spelling, NumbersLettersAndSmallStructsOfThem) {
    enum class Way : std::uint8_t { up, down };
    struct Move {
        std::int8_t car;
        Way way;
        char name;
    };
    EXPECT_EQ(spelling_of(-3), "-3");
    EXPECT_EQ(spelling_of('L'), "L");
    EXPECT_EQ(spelling_of(std::array{4, 5}), "(4, 5)");
    EXPECT_EQ(spelling_of(Move{7, Way::down, 'x'}), "(7, 1, x)");
}

// None of these can be taken apart in that way, and none may fail to compile.
struct Base {
    int a;
};
struct Derived : Base {
    int b;
};
struct WithUnion {
    union {
        int a;
        float b;
    };
    int c;
};
struct WithArray {
    int a[2];  // NOLINT(modernize-avoid-c-arrays)
    int b;
};
struct WithPointer {
    int a, b;
    const int* c;
};
struct Five {
    int a, b, c, d, e;
};
static_assert(!can_spell<Derived>() && !can_spell<WithUnion>() && !can_spell<WithArray>() &&
              !can_spell<WithPointer>() && !can_spell<Five>() && !can_spell<const int*>());

}  // namespace
