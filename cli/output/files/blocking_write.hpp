// Writing to something whose reader may have stopped reading.
#pragma once

#include <string_view>

namespace bt::cli {

// Waits for the reader for as long as it takes. After an interrupt it waits at most a second for
// each piece, and then gives ETIMEDOUT. Returns 0 or an error number.
int write_all(int descriptor, std::string_view text);

// The same rule for opening a named pipe, which waits for a reader. It sets errno, as `open` does.
int open_to_write(const char* path, int flags);

}  // namespace bt::cli
