#include "cli/report/page_file.hpp"

#include <fstream>
#include <sstream>

#include "cli/config/install_paths.hpp"
#include "cli/config/settings.hpp"

namespace bt::cli {
namespace {

std::string page_source(const std::string& name) {
    const std::filesystem::path file = prefix() / "share/bt/report" / name;
    std::ifstream stream(file);
    if (!stream)
        refuse(file.string(), "cannot read this part of the report's page; install bt again");
    std::ostringstream text;
    text << stream.rdbuf();
    return text.str();
}

void fill_in(std::string& page, std::string_view mark, const std::string& text) {
    page.replace(page.find(mark), mark.size(), text);
}

// Inside a script element only '<' can end the text, and in JSON it stands only in strings.
std::string safe_in_script(std::string_view json) {
    std::string safe;
    for (const char c : json) c == '<' ? safe += "\\u003c" : safe += c;
    return safe;
}

}  // namespace

PageFile::PageFile(const std::filesystem::path& file)
    : page_(page_source("page.html")), output_(file) {
    std::string script;
    for (const char* name : {"data.js", "elements.js", "picture.js", "charts.js", "tree.js",
                             "symmetry.js", "improvements.js", "repeat.js", "page.js"})
        script += page_source(name);
    fill_in(page_, "/* script */", script);
    fill_in(page_, "/* style */", page_source("page.css"));
}

void PageFile::write(std::string_view json) {
    fill_in(page_, "/* data */", safe_in_script(json));
    output_.write(page_);
    output_.close();
}

}  // namespace bt::cli
