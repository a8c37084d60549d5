#include "cli/output/formats/json_format.hpp"

#include <cmath>

#include "solve/data_sink.hpp"

namespace bt::cli {
namespace {

struct JsonData {
    JsonWriter& json;
    std::size_t floor = json.depth();  // whatever the plugin does, it stays inside this object

    void open(const char* name, bool is_array) { is_array ? json.array(name) : json.object(name); }
    void close() {
        if (json.depth() > floor) json.close();
    }
    void add(const char* name, Decimal number) { json.number(name, number); }
    void add(const char* name, bool truth) { json.boolean(name, truth); }
    void add(const char* name, std::string_view text) { json.text(name, text); }
};

JsonWriter& write_data(JsonWriter& json, const host::Replay& solution) {
    JsonData data{json};
    solver::write_data(solution, data);
    while (json.depth() > data.floor) json.close();
    return json;
}

void write_values(JsonWriter& json, const NamedValues& named, std::size_t dimension,
                  std::size_t& next) {
    if (dimension < named.lengths.size()) {
        json.array(named.name);
        for (std::uint64_t index = 0; index < named.lengths[dimension]; ++index)
            write_values(json, named, dimension + 1, next);
        json.close();
    } else if (named.is_boolean) {
        json.boolean(named.name, named.values[next++] != 0);
    } else {
        json.number(named.name, Decimal{named.values[next++], 0});
    }
}

// `verify` and `start` need the variables, so they stand apart if the model's data is its own.
void write_assignment(JsonWriter& json, const host::Replay& solution, bool with_ids) {
    JsonWriter variables;
    for (const NamedValues& named : solution.values()) {
        std::size_t next = 0;
        write_values(variables, named, 0, next);
    }
    const std::string by_name = variables.finish_value();
    const std::string data = data_json(solution);
    json.object("solution").null("path").literal("data", data);
    if (data != by_name) json.literal("variables", by_name);
    if (with_ids) json.null("choices");
    json.close();
}

void write_solution(JsonWriter& json, const host::Replay& solution, bool with_ids) {
    if (solution.is_assignment()) return write_assignment(json, solution, with_ids);
    json.object("solution").array("path");
    for (const std::uint64_t position : solution.path()) json.number("", position);
    write_data(json.close().object("data"), solution).close();
    if (with_ids) {
        json.array("choices");
        for (const std::uint64_t id : solution.ids()) json.number("", id);
        if (solution.ids().empty()) {
            for (const std::string& words : solution.words()) json.text("", words);
        }
        json.close();
    }
    json.close();
}

template <class Numbers>
void write_numbers(JsonWriter& json, const char* name, const Numbers& numbers) {
    json.array(name);
    for (const std::optional<Decimal> number : numbers) json.number("", number);
    json.close();
}

void write_conflict(JsonWriter& json, const Conflict& conflict) {
    json.object("conflict").array("assumptions");
    for (const std::size_t position : conflict.assumptions) json.number("", position);
    json.close()
        .texts("labels", conflict.labels)
        .texts("unlabelled", conflict.unlabelled)
        .boolean("minimal", conflict.is_minimal)
        .close();
}

// These decide which of the plugin's models a path belongs to.
void write_selection(JsonWriter& json, const Config& config) {
    if (config.keep)
        config.keep->most ? json.number("keep", *config.keep->most) : json.text("keep", "optimal");
    if (config.cutoff) json.number("cutoff", config.cutoff);
}

void write_statistics(JsonWriter& json, const Config& config, const solver::Conclusion& result) {
    const Statistics& statistics = result.statistics;
    const double seconds = result.time.count();
    json.object("stats")
        .number("nodes", statistics.nodes)
        .number("refused", statistics.refused)
        .number("cut", statistics.cut)
        .number("dominated", statistics.dominated)
        .number("memo_hits", statistics.memo_hits)
        .number("memo_size", statistics.memo_size)
        .number("expansions", statistics.expansions)
        .number("propagations", statistics.propagations)
        .number("conflicts", statistics.conflicts)
        .number("restarts", statistics.restarts)
        .number("clauses", statistics.clauses)
        .text("solutions", statistics.solutions.text())
        .number("max_depth", statistics.depth)
        .real("seconds", seconds)
        .real("seconds_to_best",
              result.solution ? std::optional(result.time_to_best.count()) : std::nullopt)
        .real("nodes_per_second", std::round(static_cast<double>(statistics.nodes) / seconds))
        .number("peak_memory_bytes", system::peak_memory())
        .number("threads", threads_used(config))
        .number("ranks", config.ranks)
        .text("kernel", result.kernel)
        .close();
}

void write_sweep(JsonWriter& json, const Combination& sweep) {
    json.object("sweep");
    for (const SweptValue& value : sweep) {
        const std::optional<std::string> literal = value.literal();
        literal ? json.literal(value.key, *literal) : json.text(value.key, value.text);
    }
    json.close();
}

}  // namespace

void write_origin(JsonWriter& json, const Config& config) {
    if (config.input) json.text("input", config.input->native());
    if (!config.sweep.empty()) write_sweep(json, config.sweep);
}

std::string data_json(const host::Replay& solution) {
    JsonWriter json;
    return write_data(json, solution).finish_value();
}

std::string solution_json(const Config& config, std::uint64_t instance, const host::Model& model,
                          const host::Replay& solution, std::uint64_t rank) {
    JsonWriter json;
    json.text("type", "solution").number("instance", instance);
    if (model.has_objective()) json.number("objective", solution.objective());
    if (model.objective_count() > 1) write_numbers(json, "objectives", solution.objectives());
    if (rank != 0) json.number("rank", rank);
    const bool is_listed = model.goal() == Goal::all;
    write_solution(json, solution, !is_listed);
    if (!is_listed) json.text("goal", name_of(model.goal()));
    if (!is_listed || config.is_one_of_many()) write_origin(json, config);
    write_selection(json, config);
    return json.text("model", model.type().name).finish();
}

std::string result_json(const Config& config, std::uint64_t instance, const host::Model* model,
                        const solver::Conclusion& result) {
    JsonWriter json;
    json.text("type", "result")
        .text("problem", config.plugin->name())
        .number("instance", instance)
        .text("strategy", config.strategy->name)
        .text("goal", name_of(result.goal))
        .text("status", name_of(result.status));
    is_limit(result.stopped_by) ? json.text("stopped_by", name_of(result.stopped_by))
                                : json.null("stopped_by");
    if (result.stopped_in != solver::Phase::search)
        json.text("stopped_in", name_of(result.stopped_in));
    json.number("objective", result.objective)
        .number("bound", result.bound)
        .real("gap", result.gap);
    if (result.bounds.size() > 1) {
        write_numbers(json, "objectives", result.objectives);
        write_numbers(json, "bounds", result.bounds);
    }
    result.count ? json.text("count", result.count->text()) : json.null("count");
    if (result.solution) {
        write_solution(json, *result.solution, true);
    } else {
        json.null("solution");
    }
    if (!result.reason.empty()) json.text("reason", result.reason);
    if (result.conflict) write_conflict(json, *result.conflict);
    if (model == nullptr) {
        json.null("model").null("model_version");
    } else {
        json.text("model", model->type().name).number("model_version", model->type().version);
    }
    if (!config.options.declared().empty()) {
        json.object("options");
        for (const auto& [option, text] : config.options.given()) json.text(option.name, text);
        json.close();
    }
    write_origin(json, config);
    write_selection(json, config);
    write_statistics(json, config, result);
    std::string lines;
    for (std::uint64_t rank = 0; const search::ValuedPath& kept : result.kept)
        lines += solution_json(config, instance, *model, solver::replayed(*model, kept), ++rank);
    return lines.empty() ? json.finish() : lines + json.finish();
}

std::string error_json(const Config& config, std::uint64_t instance, std::string_view message) {
    JsonWriter json;
    json.text("type", "error").number("instance", instance).text("message", message);
    write_origin(json, config);
    return json.finish();
}

std::string sweep_json(const Combination& sweep) {
    JsonWriter json;
    write_sweep(json, sweep);
    return json.finish();
}

}  // namespace bt::cli
