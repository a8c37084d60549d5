#include "constraints/learning/knowledge.hpp"

namespace bt::cp {
namespace {

// Numbers have their sign in the lowest bit, and are written 7 bits to a byte.
void write_number(std::string& bytes, std::int64_t number) {
    std::uint64_t word =
        static_cast<std::uint64_t>(number) << 1 ^ static_cast<std::uint64_t>(number >> 63);
    for (; word >= 0x80; word >>= 7) bytes += static_cast<char>(word | 0x80);
    bytes += static_cast<char>(word);
}

std::optional<std::int64_t> read_number(std::string_view& bytes) {
    std::uint64_t word = 0;
    for (int shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
        const std::uint64_t byte = static_cast<unsigned char>(bytes.front());
        bytes.remove_prefix(1);
        word |= (byte & 0x7f) << shift;
        if (byte < 0x80) return static_cast<std::int64_t>(word >> 1 ^ -(word & 1));
    }
    return std::nullopt;
}

}  // namespace

std::string write_knowledge(const Knowledge& knowledge, std::uint64_t signature) {
    std::string bytes;
    write_number(bytes, static_cast<std::int64_t>(signature));
    write_number(bytes, knowledge.level);
    for (const Lesson& lesson : knowledge.lessons) {
        write_number(bytes, std::ssize(lesson.clause));
        write_number(bytes, static_cast<std::int64_t>(lesson.glue));
        for (const Literal literal : lesson.clause) {
            write_number(bytes, literal.var);
            write_number(bytes, literal.bound);
        }
    }
    return bytes;
}

std::optional<Knowledge> read_knowledge(std::string_view bytes, const Network& network,
                                        std::uint64_t signature) {
    if (read_number(bytes) != static_cast<std::int64_t>(signature)) return std::nullopt;
    const std::optional<Gain> level = read_number(bytes);
    if (!level) return std::nullopt;
    Knowledge knowledge{*level, {}};
    const auto between = [&](std::int64_t least, std::int64_t most) {
        const std::optional<std::int64_t> number = read_number(bytes);
        return number && *number >= least && *number <= most ? number : std::nullopt;
    };
    while (!bytes.empty()) {
        const auto size = between(1, std::ssize(bytes));
        const auto glue = between(1, INT32_MAX);
        if (!size || !glue) return std::nullopt;
        Lesson& lesson = knowledge.lessons.emplace_back();
        lesson.glue = static_cast<std::size_t>(*glue);
        while (std::ssize(lesson.clause) < *size) {
            const auto var = between(0, 2 * std::int64_t{network.variables} - 1);
            const auto bound = between(-4 * largest_value, 4 * largest_value);
            if (!var || !bound) return std::nullopt;
            lesson.clause.push_back({static_cast<Var>(*var), *bound});
        }
    }
    return knowledge;
}

}  // namespace bt::cp
