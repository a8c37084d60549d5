// A CP-SAT model as protobuf reads it, from the binary or the text form.
#pragma once

#include <schema.pb.h>

#include <bt/errors.hpp>
#include <cstdint>
#include <string>

namespace cp_model {

class ModelFile {
public:
    explicit ModelFile(std::string bytes);

    const proto::Model& model() const { return *model_; }
    // Where an item of a field of the model begins, or 0 in the binary form. The index of a field
    // that is not repeated is -1. It reads the text again.
    std::uint64_t line_of(const char* field, int index) const;

private:
    google::protobuf::Arena arena_;
    proto::Model* model_;
    std::string text_;
};

// To pass over a field could change what the model means.
template <class Message>
const Message& with_known_fields(const Message& message) {
    if (!message.unknown_fields().empty())
        throw bt::InputError("it has a field that no model of OR-Tools 9.15 may have");
    return message;  // NOLINT(bugprone-return-const-ref-from-parameter): the file owns it
}

}  // namespace cp_model
