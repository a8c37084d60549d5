#include "run/checkpoint/checkpoint_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <bt/decimal.hpp>
#include <cstring>
#include <fstream>
#include <iterator>
#include <system_error>
#include <thread>

#include "host/failure.hpp"
#include "run/checkpoint/packing.hpp"

namespace bt::run {

namespace fs = std::filesystem;

template <class Side>
void transfer(Side& side, OutputPosition& mark) {
    side(mark.instance, mark.bytes, mark.hash);
}

template <class Side>
void transfer(Side& side, Checkpoint::Entry& entry) {
    side(entry.instance, entry.finished, entry.record);
    if (side.format >= 2) side(entry.settled);
}

template <class Side>
void transfer(Side& side, Checkpoint& checkpoint) {
    side(checkpoint.fingerprint, checkpoint.file_format, checkpoint.resume.position,
         checkpoint.resume.retry, checkpoint.entries);
    if (side.format >= 2)
        side(checkpoint.resume.unproved, checkpoint.method, checkpoint.plugin_hash,
             checkpoint.models);
}

namespace {

constexpr std::string_view magic = "bt checkpoint ";

std::string heading_for(std::string_view body, int format) {
    return fmt::format("{}{} {:016x}\n", magic, format, search::hash_of(body));
}

void require_success(bool succeeded) {
    if (!succeeded) throw std::system_error(errno, std::generic_category());
}

struct Descriptor {
    int number;
    Descriptor(const fs::path& file, int flags)
        : number(open(file.c_str(), flags | O_CLOEXEC, 0666)) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (number >= 0) close(number);
    }
};

bool is_file_at(int descriptor, const std::string& path) {
    struct stat held{};
    struct stat named{};
    return fstat(descriptor, &held) == 0 && stat(path.c_str(), &named) == 0 &&
           held.st_ino == named.st_ino;
}

}  // namespace

Checkpoint parse_checkpoint(std::string_view bytes) {
    if (!bytes.starts_with(magic))
        throw std::runtime_error("it is not a bt checkpoint, or its start is damaged");
    const std::string_view rest = bytes.substr(magic.size());
    const std::int64_t version = parse_integer(rest.substr(0, rest.find(' '))).value_or(0);
    if (version > newest_format)
        throw std::runtime_error(
            fmt::format("it has format version {}, from a newer bt; this one reads up to {}",
                        version, newest_format));
    const int format = version >= 1 ? static_cast<int>(version) : newest_format;
    const std::string_view body = bytes.substr(bytes.find('\n') + 1);
    if (bytes.substr(0, bytes.size() - body.size()) != heading_for(body, format))
        throw std::runtime_error("it is damaged: its checksum does not match");
    auto checkpoint = unpack<Checkpoint>(body, format);
    if (format == 1) migrate_from_format_1(checkpoint);
    return checkpoint;
}

CheckpointFile::CheckpointFile(const fs::path& file)
    : name_(file.string()), path_(fs::weakly_canonical(file)) {
    const std::string lock = path_ + ".lock";
    // A run that has just been killed may take a moment to let go.
    for (int waits = 0; lock_ < 0;) {
        Descriptor opened(lock, O_RDWR | O_CREAT);
        if (opened.number < 0)
            throw host::UserFailure(
                fmt::format("{}: cannot make its lock file: {}", name_, std::strerror(errno)));
        // Where the file system has no locks, saving is worth more than the guard.
        if (flock(opened.number, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) {
            if (is_file_at(opened.number, lock)) std::swap(lock_, opened.number);
        } else if (++waits < 30) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        } else {
            throw host::UserFailure(
                name_ +
                ": another run is using this checkpoint; wait for it, or name another file");
        }
    }
}

CheckpointFile::~CheckpointFile() {
    unlink((path_ + ".lock").c_str());
    close(lock_);
}

void CheckpointFile::refuse(const std::string& reason) const {
    throw host::UserFailure(
        fmt::format("{}: cannot resume: {}; it is left as it is. To start afresh, remove it or "
                    "name another checkpoint",
                    name_, reason));
}

std::optional<Checkpoint> CheckpointFile::load() const {
    if (!fs::exists(path_)) return std::nullopt;
    if (!fs::is_regular_file(path_)) refuse("it is not a regular file");
    std::ifstream stream(path_, std::ios::binary);
    if (!stream) refuse(std::strerror(errno));
    // Some other large file is not read whole.
    std::string bytes(magic.size(), '\0');
    stream.read(bytes.data(), std::ssize(bytes));
    if (bytes == magic) bytes.append(std::istreambuf_iterator<char>(stream), {});
    try {
        return parse_checkpoint(bytes);
    } catch (const std::runtime_error& error) {
        refuse(error.what());
    }
}

std::string copy_beside(const fs::path& file) {
    for (int number = 1;; ++number) {
        const std::string copy =
            file.string() + ".old" + (number == 1 ? "" : std::to_string(number));
        if (fs::exists(copy)) continue;
        if (std::error_code error; !fs::copy_file(file, copy, error))
            throw host::UserFailure(fmt::format("{}: cannot keep a copy as {}: {}", file.string(),
                                                copy, error.message()));
        return copy;
    }
}

void CheckpointFile::save(const Checkpoint& checkpoint) const {
    const std::string body = pack(checkpoint);
    const std::string bytes = heading_for(body, newest_format) + body;
    const std::string draft = path_ + ".tmp";
    try {
        const Descriptor file(draft, O_WRONLY | O_CREAT | O_TRUNC);
        require_success(file.number >= 0);
        for (std::string_view rest = bytes; !rest.empty();) {
            const ssize_t size = write(file.number, rest.data(), rest.size());
            require_success(size >= 0);
            rest.remove_prefix(static_cast<std::size_t>(size));
        }
        require_success(fsync(file.number) == 0 && rename(draft.c_str(), path_.c_str()) == 0);
    } catch (const std::system_error&) {
        unlink(draft.c_str());
        throw;
    }
    fsync(Descriptor(fs::path(path_).parent_path(), O_RDONLY | O_DIRECTORY).number);
}

}  // namespace bt::run
