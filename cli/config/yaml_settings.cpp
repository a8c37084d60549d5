// Settings come from yaml-cpp's events, not from its tree: the tree hides repeated keys, a second
// document and trailing junk, and following its aliases need not end.

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <bt/fields.hpp>
#include <cstring>
#include <fstream>
#include <optional>
#include <sstream>
#include <vector>

#include "cli/config/settings.hpp"
#include "host/input/encoding.hpp"

namespace bt::cli {
namespace {

using YAML::anchor_t;
using YAML::Mark;

// What an editor does not show.
std::optional<std::string> hidden_cause(std::string_view text) {
    if (text.find("\n\t") != std::string_view::npos)
        return "a line is indented with a tab; use spaces";
    if (text.find(":\xc2\xa0") != std::string_view::npos)
        return "a no-break space follows a ':'; type a plain one";
    return std::nullopt;
}

class Collector : public YAML::EventHandler {
public:
    // With a `key`, the document is the value of that key and `source` is a flag.
    Collector(std::string source, std::filesystem::path folder, std::optional<std::string> key)
        : source_(std::move(source)),
          folder_(std::move(folder)),
          from_flag_(key.has_value()),
          key_(std::move(key)),
          key_place_(source_) {}

    Settings collect(const std::string& text) {
        // yaml-cpp lets an unclosed quote swallow the rest of a file, but not this marker.
        std::istringstream stream(text + "\n...\n");
        try {
            YAML::Parser parser(stream);
            parser.HandleNextDocument(*this);
            ended_ = true;
            if (parser.HandleNextDocument(*this) && parser.HandleNextDocument(*this))
                refuse_rest(last_mark_);
        } catch (const YAML::Exception& error) {
            if (error.msg == YAML::ErrorMsg::DOC_IN_SCALAR)
                refuse(key_place_, "a quote at or after this key is never closed");
            refuse(place(error.mark),
                   "this is not valid YAML: " + hidden_cause(text).value_or(error.msg));
        }
        return std::move(settings_);
    }

private:
    void OnDocumentStart(const Mark& mark) override { last_mark_ = mark; }
    void OnDocumentEnd() override {}
    void OnSequenceEnd() override {
        next_item_.reset();
        if (!list_) return;
        Setting& list = settings_.at(*list_);
        if (list.items.empty()) refuse(list.value_place, quote(*list_) + " is an empty list");
        list.text = list.items.front();
        list_.reset();
    }

    void require_no_list(const Mark& mark) const {
        if (list_) refuse(place(mark), "each item of " + quote(*list_) + " must be one value");
    }

    void OnAlias(const Mark& mark, anchor_t /*anchor*/) override {
        refuse(place(mark), "aliases are not supported; write the value out");
    }

    void OnSequenceStart(const Mark& mark, const std::string& /*tag*/, anchor_t /*anchor*/,
                         YAML::EmitterStyle::value /*style*/) override {
        require_no_list(mark);
        name_item(mark, "");
        require_key(mark);
        if (key_ == "input" || key_.value_or("").starts_with("sweep.")) {
            list_ = key_;
            add(mark, "", false);
            return;
        }
        if (key_ != "strategies")
            refuse(place(mark), quote(key_.value_or("")) + " cannot be a list");
        add(mark, "", true);
        next_item_ = 0;
    }

    // The items of `strategies` are keys under it: strategies.0, strategies.1 and so on.
    void name_item(const Mark& mark, std::string_view suffix) {
        if (!next_item_ || prefixes_.size() != 1) return;
        key_ = fmt::format("strategies.{}{}", (*next_item_)++, suffix);
        key_place_ = place(mark);
    }

    void OnNull(const Mark& mark, anchor_t /*anchor*/) override {
        if (prefixes_.empty()) return;  // an empty document
        require_no_list(mark);
        name_item(mark, "");
        require_key(mark);
        add(mark, "", true);
    }

    void OnScalar(const Mark& mark, const std::string& /*tag*/, anchor_t /*anchor*/,
                  const std::string& text) override {
        if (list_) {
            if (text.empty()) require_no_list(mark);
            settings_.at(*list_).items.push_back(text);
            return;
        }
        name_item(mark, ".name");
        if (key_ || prefixes_.empty()) {
            require_key(mark);
            add(mark, text, false);
            return;
        }
        key_ = prefixes_.back() + text;
        key_place_ = place(mark);
    }

    void OnMapStart(const Mark& mark, const std::string& /*tag*/, anchor_t /*anchor*/,
                    YAML::EmitterStyle::value /*style*/) override {
        require_no_list(mark);
        name_item(mark, "");
        if (prefixes_.empty() && !key_ && !ended_) {
            prefixes_.emplace_back();
            return;
        }
        require_key(mark);
        if (prefixes_.size() > 8) refuse(place(mark), "this is nested too deeply");
        prefixes_.push_back(key_.value_or("") + '.');
        add(mark, "", true);
    }

    void OnMapEnd() override { prefixes_.pop_back(); }

    [[noreturn]] void refuse_rest(const Mark& mark) const {
        refuse(place(mark),
               "the config has ended before this; check the indentation, and keep to one YAML "
               "document");
    }

    void require_key(const Mark& mark) const {
        if (ended_) refuse_rest(mark);
        if (!key_) refuse(place(mark), "expected 'key: value'");
    }

    // An empty value counts as an empty mapping, so `params:` with nothing under it is allowed.
    void add(const Mark& mark, const std::string& text, bool is_mapping) {
        std::string key = std::exchange(key_, std::nullopt).value_or("");
        const auto [earlier, is_new] = seen_.emplace(key, key_place_);
        if (!is_new)
            refuse(key_place_, fmt::format("key {} is repeated; it is first set at {}", quote(key),
                                           earlier->second));
        if (key == "strategy" && !is_mapping) key = "strategy.name";
        if (!settings_
                 .emplace(key, Setting{text,
                                       key_place_,
                                       is_mapping ? key_place_ : place(mark),
                                       folder_,
                                       is_mapping,
                                       {},
                                       settings_.size()})
                 .second) {
            refuse(key_place_, "the strategy is named twice");
        }
    }

    std::string place(const Mark& mark) const {
        return from_flag_ ? source_
                          : fmt::format("{}:{}:{}", source_, mark.line + 1, mark.column + 1);
    }

    std::string source_;
    std::filesystem::path folder_;
    bool from_flag_;
    std::optional<std::string> key_;  // awaiting its value
    std::string key_place_;
    std::vector<std::string> prefixes_;
    std::map<std::string, std::string> seen_;
    Settings settings_;
    std::optional<std::size_t> next_item_;  // inside `strategies`
    std::optional<std::string> list_;       // the key of the list of plain values that is open
    Mark last_mark_;
    bool ended_ = false;
};

}  // namespace

Settings read_config_file(const std::filesystem::path& file) {
    constexpr std::size_t largest = 1 << 20;
    std::ifstream stream(file, std::ios::binary);
    host::DecodedInput decoded(host::read_from(stream));
    std::string text;
    while (text.size() <= largest && decoded.sgetc() != EOF)
        text += static_cast<char>(decoded.sbumpc());
    if (text.size() > largest)
        refuse(file.string(), "a config may be at most 1 MiB; is this the input file?");
    if (!stream.eof())
        refuse(file.string(), std::string("cannot read the config: ") + std::strerror(errno));
    for (std::size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
        if (text[at + 1] != '\n') text[at] = '\n';
    }
    return Collector(file.string(), file.parent_path(), std::nullopt).collect(text);
}

Settings read_flag_mapping(const std::string& key, const std::string& yaml,
                           const std::string& flag) {
    return Collector(flag, {}, key).collect(yaml);
}

}  // namespace bt::cli
