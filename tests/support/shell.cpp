#include "support/shell.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

namespace support {

std::string Ran::json(const std::string& pointer, int line) const {
    std::vector<nlohmann::json> parsed;
    for (const std::string& text : lines()) parsed.push_back(nlohmann::json::parse(text));
    const auto index = static_cast<std::size_t>(line < 0 ? std::ssize(parsed) + line : line);
    const nlohmann::json& value = parsed.at(index).at(nlohmann::json::json_pointer(pointer));
    return value.is_string() ? value.get<std::string>() : value.dump();
}

Ran Shell::run(const std::string& command) const {
    const Folder streams;
    const std::string build = build_folder();
    streams.write("command", "export PATH='" + build + "/bin':$PATH BT_PLUGIN_PATH='" + build +
                                 "/tests/plugins' BUILD='" + build + "' SOURCE='" +
                                 source_folder().string() + "'\ncd '" + path().string() + "'\n" +
                                 command + "\n");
    const std::string line = "cd '" + streams.path().string() +
                             "' && timeout -s KILL 400 bash command </dev/null >out 2>err";
    const int status = std::system(line.c_str());
    return {WEXITSTATUS(status), streams.read("out"), streams.read("err")};
}

}  // namespace support
