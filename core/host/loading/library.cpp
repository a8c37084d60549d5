#include "host/loading/library.hpp"

#include <link.h>

#include <algorithm>
#include <boost/dll/shared_library.hpp>
#include <cstring>
#include <forward_list>
#include <fstream>
#include <mutex>
#include <string>
#include <system_error>

#include "host/boundary.hpp"
#include "host/failure.hpp"

namespace bt::host {
namespace {

[[noreturn]] void refuse(const std::filesystem::path& file, const std::string& cause) {
    throw PluginFailure(file.string() + ": " + cause);
}

// The loader maps a library without looking at its length, and dies of SIGBUS on a short one.
void require_whole_library(const std::filesystem::path& file) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error) refuse(file, "cannot load the plugin: " + error.message());
    std::ifstream stream(file, std::ios::binary);
    if (!stream) refuse(file, std::string("cannot load the plugin: ") + std::strerror(errno));
    const auto read = [&](auto& record, std::uint64_t offset) {
        stream.seekg(static_cast<std::streamoff>(offset));
        return static_cast<bool>(stream.read(reinterpret_cast<char*>(&record), sizeof record));
    };

    ElfW(Ehdr) header{};
    bool whole = read(header, 0);
    if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) {
        refuse(file, "this is not a shared library; build the plugin and name its .so file");
    }
    if (whole && header.e_phentsize != sizeof(ElfW(Phdr))) return;  // the loader says what it is
    whole = whole && header.e_shoff + std::uint64_t{header.e_shnum} * header.e_shentsize <= size;
    for (unsigned index = 0; whole && index < header.e_phnum; ++index) {
        ElfW(Phdr) segment{};
        whole = read(segment, header.e_phoff + index * sizeof segment) &&
                segment.p_offset + segment.p_filesz <= size;
    }
    if (!whole) refuse(file, "the library is cut short; build or copy it again");
}

// Boost wraps the loader's own words in an unrelated system error.
std::string loader_message(const std::string& message) {
    constexpr std::string_view mark = "(dlerror system message: ";
    const std::size_t start = message.find(mark);
    if (start == std::string::npos) return message;
    return message.substr(start + mark.size(), message.rfind(')') - start - mark.size());
}

}  // namespace

Entry load_entry(const std::filesystem::path& file) {
    require_whole_library(file);
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    static auto& loaded = *new std::forward_list<boost::dll::shared_library>;
    call_plugin([&] {  // its static constructors run here
        called_back([&] {
            try {
                // Binding now, so that an undefined symbol is not met in the middle of a search.
                loaded.emplace_front(std::filesystem::absolute(file),
                                     boost::dll::load_mode::rtld_now);
            } catch (const std::system_error& error) {
                refuse(file, "cannot load the plugin: " + loader_message(error.what()));
            }
        });
    });
    // The loader maps a file once, however often it is asked.
    const auto twin = std::find(std::next(loaded.begin()), loaded.end(), loaded.front());
    const boost::dll::shared_library& library = twin == loaded.end() ? loaded.front() : *twin;
    if (twin != loaded.end()) loaded.pop_front();
    constexpr const char* symbol = "bt_plugin_entry";
    if (!library.has(symbol)) {
        refuse(
            file,
            "this library is not a bt plugin: it lacks bt_plugin_entry, which BT_PLUGIN defines");
    }
    return &library.get<const bt_plugin*(const bt_host*)>(symbol);
}

}  // namespace bt::host
