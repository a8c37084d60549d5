#include <boost/multiprecision/cpp_int.hpp>
#include <bt/count.hpp>
#include <iterator>

namespace bt {
namespace {

using Integer = boost::multiprecision::cpp_int;

Integer integer_of(const Count& count) {
    Integer result;
    import_bits(result, count.words().data(), count.words().data() + count.words().size(), 64,
                false);
    return result;
}

Count count_of(const Integer& integer) {
    std::vector<std::uint64_t> words;
    export_bits(integer, std::back_inserter(words), 64, false);
    return Count::from_words(words);
}

}  // namespace

Count Count::from_words(std::span<const std::uint64_t> words) {
    while (!words.empty() && words.back() == 0) words = words.first(words.size() - 1);
    Count result(words.size() == 1 ? words.front() : 0);
    if (words.size() > 1) result.large_.assign(words.begin(), words.end());
    return result;
}

void Count::add_large(const Count& other) {
    *this = count_of(integer_of(*this) + integer_of(other));
}

Count Count::times(std::uint64_t factor) const {
    std::uint64_t product = 0;
    if (large_.empty() && !__builtin_mul_overflow(small_, factor, &product)) return product;
    return count_of(integer_of(*this) * factor);
}

std::string Count::text() const {
    return large_.empty() ? std::to_string(small_) : integer_of(*this).str();
}

}  // namespace bt
