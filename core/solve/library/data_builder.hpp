#pragma once

#include <bt/data_value.hpp>
#include <vector>

#include "host/model/replay.hpp"

namespace bt {

class DataBuilder {
public:
    static DataValue data_of(const host::Replay& solution);

private:
    template <class Fill>
    static void add(void* context, const char* name, DataValue::Kind kind, const Fill& fill);

    DataValue root_;
    std::vector<DataValue*> open_{&root_};
};

}  // namespace bt
