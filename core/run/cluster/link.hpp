// Messages between the processes of a cluster. MPI provides this from a library of its own, so
// that bt-run needs no MPI unless a launcher started it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace bt::run {

enum class MessageKind : std::uint8_t { along_tree, ask_for_work, work, no_work, heartbeat };

struct Message {
    std::size_t from;
    MessageKind kind;
    std::string bytes;
};

// One thread at a time uses a link. Messages from one rank to another keep their order.
class Link {
public:
    virtual ~Link() = default;
    virtual std::size_t rank() const = 0;
    virtual std::size_t size() const = 0;
    // Neither waits.
    virtual void send(std::size_t to, MessageKind kind, std::string bytes) = 0;
    virtual std::optional<Message> receive() = 0;
    // Waits for all ranks to call it. A rank that ends without it ends the whole job.
    virtual void finish() = 0;
};

}  // namespace bt::run

// What the MPI library exports. Null when this MPI cannot serve a program with threads.
extern "C" [[gnu::visibility("default")]] bt::run::Link* bt_open_mpi_link();
