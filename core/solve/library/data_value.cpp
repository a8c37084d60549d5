#include <algorithm>
#include <bt/data_value.hpp>
#include <bt/fields.hpp>
#include <stdexcept>

#include "host/boundary.hpp"
#include "solve/library/data_builder.hpp"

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

template <class Fill>
void DataBuilder::add(void* context, const char* name, DataValue::Kind kind, const Fill& fill) {
    host::called_back([&] {
        auto& builder = *static_cast<DataBuilder*>(context);
        DataValue& parent = *builder.open_.back();
        DataValue& value = parent.items_.emplace_back();
        value.kind_ = kind;
        if (parent.kind_ == DataValue::Kind::object && name != nullptr) value.name_ = name;
        fill(builder, value);
    });
}

DataValue DataBuilder::data_of(const host::Replay& solution) {
    using Kind = DataValue::Kind;
    DataBuilder whole;
    solution.write_data({
        .size = sizeof(bt_data),
        .context = &whole,
        .open =
            [](void* context, const char* name, bool is_array) {
                add(context, name, is_array ? Kind::array : Kind::object,
                    [](DataBuilder& builder, DataValue& value) {
                        builder.open_.push_back(&value);
                    });
            },
        .close =
            [](void* context) {
                auto& open = static_cast<DataBuilder*>(context)->open_;
                if (open.size() > 1) open.pop_back();
            },
        .number =
            [](void* context, const char* name, std::int64_t digits, std::uint32_t places) {
                add(context, name, Kind::number, [&](DataBuilder& /*builder*/, DataValue& value) {
                    value.number_ = {digits, static_cast<int>(std::min(places, 1000U))};
                });
            },
        .boolean =
            [](void* context, const char* name, bool truth) {
                add(context, name, Kind::boolean, [&](DataBuilder& /*builder*/, DataValue& value) {
                    value.number_.digits = truth ? 1 : 0;
                });
            },
        .text =
            [](void* context, const char* name, const char* text, std::size_t length) {
                add(context, name, Kind::text, [&](DataBuilder& /*builder*/, DataValue& value) {
                    value.text_.assign(text, length);
                });
            },
    });
    return std::move(whole.root_);
}

}  // namespace bt
