#include <algorithm>
#include <bt/data_value.hpp>
#include <bt/fields.hpp>
#include <stdexcept>

#include "solve/data_sink.hpp"
#include "solve/library/library_call.hpp"

namespace bt {

void DataValue::require(Kind wanted, const char* words) const {
    if (kind_ != wanted)
        throw std::out_of_range("solution data " + quote(name_) + " is not " + words);
}

Decimal DataValue::decimal() const {
    require(Kind::number, "a number");
    return number_;
}

std::int64_t DataValue::integer() const {
    if (const auto whole = parse_integer(decimal().text())) return *whole;
    throw std::out_of_range("solution data " + quote(name_) + " is not a whole number");
}

bool DataValue::boolean() const {
    require(Kind::boolean, "true or false");
    return number_.digits != 0;
}

const std::string& DataValue::text() const {
    require(Kind::text, "text");
    return text_;
}

const DataValue& DataValue::operator[](std::string_view field) const {
    const auto found = std::ranges::find(items_, field, &DataValue::name_);
    if (found == items_.end())
        throw std::out_of_range("the solution data has no field " + quote(field));
    return *found;
}

class DataBuilder {
public:
    explicit DataBuilder(DataValue& root) : open_{&root} {}

    void open(const char* name, bool is_array) {
        open_.push_back(&next(name, is_array ? Kind::array : Kind::object));
    }
    void close() {
        if (open_.size() > 1) open_.pop_back();
    }
    void add(const char* name, Decimal number) { next(name, Kind::number).number_ = number; }
    void add(const char* name, bool truth) {
        next(name, Kind::boolean).number_.digits = truth ? 1 : 0;
    }
    void add(const char* name, std::string_view text) { next(name, Kind::text).text_ = text; }

private:
    using Kind = DataValue::Kind;

    DataValue& next(const char* name, Kind kind) {
        DataValue& value = open_.back()->items_.emplace_back();
        value.kind_ = kind;
        if (open_.back()->kind_ == Kind::object) value.name_ = name;
        return value;
    }

    std::vector<DataValue*> open_;
};

DataValue solver::data_of(const host::Replay& solution) {
    DataValue root;
    DataBuilder builder(root);
    write_data(solution, builder);
    return root;
}

}  // namespace bt
