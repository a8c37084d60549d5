#include "columns.hpp"

#include <algorithm>
#include <bt/table.hpp>
#include <initializer_list>

namespace knapsack {
namespace {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

std::string without_units(std::string_view text) {
    std::string result;
    bool in_brackets = false;
    for (const char c : text) {
        in_brackets = (in_brackets || c == '(' || c == '[') && c != ')' && c != ']';
        if (!in_brackets) result += c;
    }
    return result;
}

// Whether the word can stand beside the column's name and leave its meaning. "value_kg" may be a
// value for each kilogram, and "max weight" is no weight of an item.
bool keeps_meaning(std::string_view word, Column column) {
    if (is_among(word, {"in", "item", "unit", "units", "each", "net", "of", "the"})) return true;
    if (column == Column::weight)
        return is_among(word,
                        {"kg",       "kgs",       "g",      "gr",     "mg",    "t",    "lb",
                         "lbs",      "oz",        "gram",   "grams",  "gramm", "kilo", "kilos",
                         "kilogram", "kilograms", "pounds", "ounces", "ton",   "tons", "tonne",
                         "tonnes",   "dag",       "ct",     "kb",     "mb",    "gb",   "gross"});
    if (column == Column::profit)
        return is_among(word, {"usd",   "eur",    "gbp",     "chf",    "jpy", "cny",  "inr",
                               "cad",   "aud",    "brl",     "sek",    "nok", "dkk",  "pln",
                               "rub",   "kr",     "rs",      "us",     "k",   "m",    "euro",
                               "euros", "dollar", "dollars", "pounds", "yen", "cent", "cents",
                               "point", "points", "pts",     "gold",   "gp",  "coins"});
    return column == Column::quantity &&
           is_among(word, {"pcs", "pieces", "available", "avail", "on", "hand", "stock", "max"});
}

// A title is freer in its words than a header, since it only has to tell two columns apart.
Column column_in_title(std::string_view word) {
    if (is_among(word, {"p", "v", "val", "price", "prices", "benefit", "gain"}))
        return Column::profit;
    if (is_among(word, {"w", "wt", "size", "sizes", "mass", "volume"})) return Column::weight;
    return column_headed(word);
}

}  // namespace

const char* name_of(Column column) {
    switch (column) {
        case Column::profit: return "profit";
        case Column::weight: return "weight";
        case Column::quantity: return "quantity";
        case Column::name: return "name";
        default: return "ignored";
    }
}

std::vector<std::string> words_in(std::string_view text) {
    std::vector<std::string> words;
    bool in_word = false;
    for (const char c : bt::lower_case(text)) {
        const bool is_letter = c >= 'a' && c <= 'z';
        if (is_letter && !in_word) words.emplace_back();
        if (is_letter) words.back() += c;
        in_word = is_letter;
    }
    return words;
}

Column column_headed(std::string_view cell) {
    std::string word = bt::lower_case(bt::trimmed(cell.substr(0, cell.find_first_of("(["))));
    if (word.ends_with('s')) word.pop_back();
    if (is_among(word, {"profit", "value"})) return Column::profit;
    if (is_among(word, {"quantity", "quantitie", "qty", "qty.", "count", "copie", "stock"}))
        return Column::quantity;
    if (word == "weight") return Column::weight;
    return word == "name" ? Column::name : Column::ignored;
}

Column column_with_unit(std::string_view cell) {
    std::string spaced;
    for (const char c : without_units(cell)) {
        const bool starts_word = c >= 'A' && c <= 'Z' && !spaced.empty() && spaced.back() >= 'a';
        spaced.append(starts_word ? " " : "") += c;
    }
    const std::vector<std::string> words = words_in(spaced);
    for (const std::string& name : words) {
        const Column column = column_headed(name);
        if (column == Column::ignored || column == Column::name) continue;
        if (std::ranges::all_of(words, [&](const std::string& word) {
                return &word == &name || keeps_meaning(word, column);
            }))
            return column;
    }
    return Column::ignored;
}

bool is_rate_by_weight(std::string_view cell) {
    const std::vector<std::string> words = words_in(cell);
    const bool divides =
        cell.find('/') != std::string_view::npos || std::ranges::count(words, "per") != 0;
    return divides && !words.empty() && keeps_meaning(words.back(), Column::weight) &&
           !keeps_meaning(words.back(), Column::profit);
}

std::vector<Column> columns_listed(std::string_view list) {
    std::vector<Column> columns;
    bool is_sound = true;
    for (const std::string_view word : bt::fields(list)) {
        const Column column = column_headed(word);
        is_sound &= column == Column::ignored ? is_among(word, {"ignore", "ignored"})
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

std::optional<NamedOrder> order_named(std::string_view line) {
    std::vector<Column> named;
    bool says_more = false;
    for (const std::string& word : words_in(without_units(line))) {
        const Column column = column_in_title(word);
        if (column == Column::profit || column == Column::weight) {
            named.push_back(column);
        } else {
            says_more |= !is_among(word, {"i", "id", "index", "item", "no", "columns"}) &&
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
