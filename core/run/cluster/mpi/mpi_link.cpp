#include <mpi.h>

#include <climits>
#include <list>
#include <stdexcept>
#include <thread>
#include <utility>

#include "run/cluster/link.hpp"

namespace bt::run {
namespace {

// MPI's own handler ends the job at any error.
class MpiLink : public Link {
public:
    MpiLink() {
        MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
        MPI_Comm_size(MPI_COMM_WORLD, &size_);
    }

    std::size_t rank() const override { return static_cast<std::size_t>(rank_); }
    std::size_t size() const override { return static_cast<std::size_t>(size_); }

    void send(std::size_t to, MessageKind kind, std::string bytes) override {
        if (bytes.size() > INT_MAX)
            throw std::length_error("a message between ranks is past 2 GiB");
        Sending& sending = sending_.emplace_back(Sending{std::move(bytes)});
        MPI_Isend(sending.bytes.data(), static_cast<int>(sending.bytes.size()), MPI_BYTE,
                  static_cast<int>(to), static_cast<int>(kind), MPI_COMM_WORLD, &sending.request);
    }

    std::optional<Message> receive() override {
        sending_.remove_if([](Sending& sending) {
            int done = 0;
            MPI_Test(&sending.request, &done, MPI_STATUS_IGNORE);
            return done != 0;
        });
        int arrived = 0;
        MPI_Status status;
        // A probe that finds nothing makes progress, which only the next one sees.
        for (int probes = 0; probes < 2 && arrived == 0; ++probes)
            MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &arrived, &status);
        if (arrived == 0) return std::nullopt;
        int size = 0;
        MPI_Get_count(&status, MPI_BYTE, &size);
        Message message{static_cast<std::size_t>(status.MPI_SOURCE),
                        static_cast<MessageKind>(status.MPI_TAG),
                        std::string(static_cast<std::size_t>(size), '\0')};
        MPI_Recv(message.bytes.data(), size, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        return message;
    }

    // Asks for work may still be on their way, and MPI wants every send to be finished.
    void finish() override {
        while (!sending_.empty()) receive();
        MPI_Request barrier = MPI_REQUEST_NULL;
        MPI_Ibarrier(MPI_COMM_WORLD, &barrier);
        for (int done = 0; done == 0; MPI_Test(&barrier, &done, MPI_STATUS_IGNORE)) {
            receive();
            std::this_thread::sleep_for(std::chrono::microseconds(100));
        }
        MPI_Finalize();
    }

private:
    struct Sending {
        std::string bytes;
        MPI_Request request = MPI_REQUEST_NULL;
    };

    int rank_ = 0, size_ = 1;
    std::list<Sending> sending_;
};

}  // namespace
}  // namespace bt::run

bt::run::Link* bt_open_mpi_link() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    return provided < MPI_THREAD_SERIALIZED ? nullptr : new bt::run::MpiLink;
}
