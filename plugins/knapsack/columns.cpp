#include "columns.hpp"

#include <algorithm>

#include "tables/words.hpp"

namespace knapsack {
namespace {

using tables::is_among;

// Without what is in brackets. "WeightLbs" is two words.
std::vector<std::string> words_outside_brackets(std::string_view text) {
    std::string spaced = " ";
    bool in_brackets = false;
    for (const char c : text) {
        in_brackets = (in_brackets || c == '(' || c == '[') && c != ')' && c != ']';
        if (c >= 'A' && c <= 'Z' && spaced.back() >= 'a') spaced += ' ';
        if (!in_brackets) spaced += c;
    }
    return tables::words_in(spaced);
}

Column column_named(std::string_view name) {
    const std::string word = bt::lower_case(bt::trimmed(name.substr(0, name.find_first_of("(["))));
    if (is_among(word, "profit profits value values")) return Column::profit;
    if (is_among(word, "weight weights")) return Column::weight;
    if (is_among(word, "quantity quantities qty qty. count counts copies stock stocks"))
        return Column::quantity;
    return is_among(word, "name names") ? Column::name : Column::ignored;
}

// Whether the word can stand beside the column's name and leave its meaning. "value_kg" may be a
// value for each kilogram, and "max weight" is no weight of an item.
bool keeps_meaning(std::string_view word, Column column) {
    if (is_among(word, "in item unit units each net of the")) return true;
    if (column == Column::weight)
        return is_among(word,
                        "kg kgs g gr mg t lb lbs oz gram grams gramm kilo kilos kilogram kilograms "
                        "pounds ounces ton tons tonne tonnes dag ct kb mb gb gross");
    if (column == Column::profit)
        return is_among(word,
                        "usd eur gbp chf jpy cny inr cad aud brl sek nok dkk pln rub kr rs us k m "
                        "euro euros dollar dollars pounds yen cent cents point points pts gold gp "
                        "coins");
    return is_among(word, "pcs pieces available avail on hand stock max");
}

Column column_with_unit(std::string_view heading) {
    const std::vector<std::string> words = words_outside_brackets(heading);
    for (const std::string& name : words) {
        const Column column = is_among(name, "price prices") ? Column::profit : column_named(name);
        const auto fits = [&](auto& word) { return &word == &name || keeps_meaning(word, column); };
        if (column < Column::name && std::ranges::all_of(words, fits)) return column;
    }
    return Column::ignored;
}

}  // namespace

std::vector<Column> columns_headed(const bt::Row& headings) {
    std::vector<Column> bare(headings.size());
    std::ranges::transform(headings, bare.begin(), column_named);
    // A bare name comes first: "weight" before "weight_lb", and "value" before "price".
    std::vector<Column> columns = bare;
    for (std::size_t place = 0; place < headings.size(); ++place) {
        const Column column = column_with_unit(headings[place]);
        if (bare[place] == Column::ignored && std::ranges::count(bare, column) == 0)
            columns[place] = column;
    }
    return columns;
}

std::vector<Column> columns_listed(std::string_view list) {
    std::vector<Column> columns;
    bool is_sound = true;
    for (const std::string_view word : bt::fields(list)) {
        const Column column = column_named(word);
        is_sound &= column == Column::ignored ? is_among(word, "ignore ignored")
                                              : std::ranges::count(columns, column) == 0;
        columns.push_back(column);
    }
    if (!is_sound || std::ranges::count(columns, Column::profit) == 0 ||
        std::ranges::count(columns, Column::weight) == 0) {
        throw bt::InputError("params.columns is " + bt::quote(list) +
                             "; list the columns in order: profit and weight once each, perhaps "
                             "quantity and name, and ignore for any other");
    }
    return columns;
}

bool heads_identifiers(std::string_view heading) {
    const std::vector<std::string> words = tables::words_in(heading);
    const auto is_known = [](const std::string& word) {
        return is_among(word, "id index idx no nr num number item row key code sku ref itemid");
    };
    if (words.empty()) return heading == "#";
    // "Number" alone may also be how many there are.
    if (words.size() == 1 && words[0].starts_with("num")) return false;
    return heading.ends_with("Id") || heading.ends_with("ID") ||
           is_among(words.back(), "id code") || std::ranges::all_of(words, is_known);
}

bool heads_rate_by_weight(std::string_view heading) {
    const std::vector<std::string> words = tables::words_in(heading);
    return (heading.find('/') != std::string_view::npos || tables::mentions(heading, "per")) &&
           !words.empty() && keeps_meaning(words.back(), Column::weight) &&
           !keeps_meaning(words.back(), Column::profit);
}

// A title is freer in its words than a header, since it only has to tell two columns apart.
std::optional<NamedOrder> order_named(std::string_view line) {
    std::vector<Column> named;
    bool says_more = false;
    for (const std::string& word : words_outside_brackets(line)) {
        Column column = column_named(word);
        if (is_among(word, "p v val price prices benefit gain")) column = Column::profit;
        if (is_among(word, "w wt size sizes mass volume")) column = Column::weight;
        if (column == Column::profit || column == Column::weight) {
            named.push_back(column);
        } else {
            says_more |= !is_among(word, "i id index item no columns") &&
                         !keeps_meaning(word, Column::weight) &&
                         !keeps_meaning(word, Column::profit);
        }
    }
    if (named.empty() || std::ranges::count(named, named.back()) == std::ssize(named))
        return std::nullopt;
    // The items' columns are named last, as in "weight limit, then value and weight".
    return NamedOrder{named.back() == Column::profit ? Column::weight : Column::profit,
                      !says_more && named.size() == 2};
}

}  // namespace knapsack
