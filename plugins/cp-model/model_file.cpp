#include "model_file.hpp"

#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/dynamic_message.h>
#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/text_format.h>

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>

namespace cp_model {
namespace {

namespace protobuf = google::protobuf;

constexpr unsigned char schema_descriptor[] = {
#include <schema.inc>
};

// The generated classes cannot read text, so it goes through a message that is made from the
// schema.
class TextReader : protobuf::io::ErrorCollector {
public:
    TextReader() {
        protobuf::FileDescriptorSet schema;
        schema.ParseFromArray(schema_descriptor, sizeof schema_descriptor);
        type_ = pool_.BuildFile(schema.file(0))->FindMessageTypeByName("Model");
        parser_.RecordErrorsTo(this);
    }

    std::string binary_form(const std::string& text) {
        protobuf::Arena arena;
        protobuf::Message* model = factory_.GetPrototype(type_)->New(&arena);
        if (!parser_.ParseFromString(text, model))
            throw error_.value_or(bt::InputError("this is not the text of a CP-SAT model"));
        return model->SerializeAsString();
    }

    int line_of(const std::string& text, const char* field, int index) {
        protobuf::TextFormat::ParseInfoTree places;
        parser_.WriteLocationsTo(&places);
        binary_form(text);
        return places.GetLocation(type_->FindFieldByName(field), index).line + 1;
    }

private:
    void AddError(int line, protobuf::io::ColumnNumber, const std::string& message) override {
        if (!error_) error_.emplace("this is not the text of a CP-SAT model: " + message, line + 1);
    }

    protobuf::DescriptorPool pool_;
    protobuf::DynamicMessageFactory factory_{&pool_};
    const protobuf::Descriptor* type_;
    protobuf::TextFormat::Parser parser_;
    std::optional<bt::InputError> error_;
};

// In the binary form, each variable, constraint and objective has a control character.
bool is_text(std::string_view bytes) {
    return std::ranges::none_of(bytes,
                                [](unsigned char c) { return c < '\t' || (c > '\r' && c < ' '); });
}

}  // namespace

ModelFile::ModelFile(std::string bytes)
    : model_(protobuf::Arena::CreateMessage<proto::Model>(&arena_)) {
    if (bytes.size() > INT32_MAX) throw bt::InputError("protobuf reads no more than 2 GiB");
    const bool is_binary = model_->ParseFromString(bytes) && model_->unknown_fields().empty();
    // A text may pass for a binary model that has only a name, since a new line is that field's
    // tag.
    if (is_text(bytes) && (!is_binary || bytes.find('{') != std::string::npos)) {
        text_ = std::move(bytes);
        if (model_->ParseFromString(TextReader().binary_form(text_))) return;
    } else if (is_binary) {
        return;
    }
    throw bt::InputError(
        "this is not a whole CP-SAT model, as export_to_file writes it; if it is compressed, "
        "unpack it first");
}

std::uint64_t ModelFile::line_of(const char* field, int index) const {
    return text_.empty() ? 0
                         : static_cast<std::uint64_t>(TextReader().line_of(text_, field, index));
}

}  // namespace cp_model
