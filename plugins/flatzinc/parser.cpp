#include "parser.hpp"

#include <string>
#include <unordered_map>
#include <utility>

#include "declarations.hpp"
#include "floats.hpp"
#include "predicates.hpp"
#include "saved_models.hpp"

namespace flatzinc {
namespace {

class Parser {
public:
    Parser(bt::Reader& reader, bt::cp::Model& model, bool notes_lines)
        : lexer_(reader), model_(model), notes_lines_(notes_lines) {
        for (const auto table : {integer_predicates(), boolean_predicates(), set_predicates(),
                                 float_predicates(), global_predicates(), saved_predicates()}) {
            for (const Predicate& predicate : table) predicates_[predicate.name] = &predicate;
        }
    }

    std::vector<Output> read_items(bool follows_search) {
        // FlatZinc as text never begins with a set.
        if (lexer_.token() == Token::open_set)
            lexer_.fail(
                "this is JSON, and bt reads FlatZinc as text; flatten the model with "
                "minizinc --solver bt, and without --fzn-format json");
        for (bool has_ended = false; !has_ended;) {
            line_ = lexer_.line();
            try {
                has_ended = read_item();
            } catch (const bt::InputError& error) {
                if (error.line() != 0) throw;
                bt::Reader::fail_at(line_, error.what());
            }
        }
        if (lexer_.token() != Token::end) lexer_.unexpected("nothing after the solve item");
        annotations_.branch_on_wide_sets();
        if (follows_search) annotations_.follow();
        return std::move(outputs_);
    }

private:
    // True for the solve item, which is the last.
    bool read_item() {
        if (notes_lines_) model_.set_line(line_);
        floats_.set_line(line_);
        const bool is_last = lexer_.accept("solve");
        if (is_last) {
            read_solve();
        } else if (lexer_.accept("constraint")) {
            read_constraint();
        } else if (lexer_.accept("predicate")) {
            lexer_.expect(Token::name, "the name of a predicate");
            expressions_.skip_arguments();
        } else if (lexer_.is_word("include") || lexer_.is_word("output")) {
            lexer_.fail("this is MiniZinc, not FlatZinc; run it with minizinc --solver bt");
        } else {
            declarations_.read();
        }
        lexer_.expect(Token::semicolon, "';'");
        expressions_.drop();
        return is_last;
    }

    void find_predicate() {
        if (lexer_.token() != Token::name) lexer_.unexpected("the name of a predicate");
        if (lexer_.text() == name_) return;
        name_ = lexer_.text();
        std::string_view stem = name_;
        form_ = stem.ends_with("_reif")  ? Call::Form::reified
                : stem.ends_with("_imp") ? Call::Form::implied
                                         : Call::Form::plain;
        if (form_ != Call::Form::plain) stem = stem.substr(0, stem.rfind('_'));
        const auto found = predicates_.find(stem);
        if (found == predicates_.end()) {
            lexer_.fail("unknown predicate " + bt::quote(name_) +
                        (stem.find("float") != std::string_view::npos
                             ? "; of floats, bt has only sums, products, extremes and elements"
                             : "; flatten the model with minizinc --solver bt"));
        }
        predicate_ = found->second;
    }

    void read_constraint_annotations(Call::Manner& manner) {
        while (lexer_.accept(Token::annotates)) {
            if (lexer_.accept("defines_var")) {
                manner.is_definition = true;
                expressions_.skip_arguments();
            } else if (lexer_.accept("bt_definition")) {
                manner.is_saved_definition = true;
            } else if (lexer_.accept("domain") || lexer_.accept("domain_propagation")) {
                manner.by_values = true;
            } else if (lexer_.accept("mzn_constraint_name") ||
                       lexer_.accept("mzn_expression_name")) {
                lexer_.expect(Token::open, "'('");
                read_label(manner);
                lexer_.expect(Token::close, "')'");
            } else if (lexer_.token() == Token::name) {
                annotations_.ignore(lexer_.text(), lexer_.line());
                lexer_.advance();
                expressions_.skip_arguments();
            } else {
                read_label(manner);
            }
        }
    }

    void read_label(Call::Manner& manner) {
        if (lexer_.token() != Token::string) lexer_.unexpected("an annotation or a name in quotes");
        label_ = unescaped(lexer_.text().substr(1, lexer_.text().size() - 2));
        manner.label = label_;
        manner.is_named = true;
        lexer_.advance();
    }

    void read_constraint() {
        find_predicate();
        lexer_.advance();
        if (lexer_.token() != Token::open) lexer_.unexpected("'('");
        const Expression list = expressions_.read_arguments();
        Call::Manner manner{form_, true, name_};
        read_constraint_annotations(manner);

        const Expressions& parts = expressions_.parts();
        const Arguments all(parts, name_, parts.items_of(list));
        const std::size_t arity = predicate_->arity;
        if (form_ == Call::Form::plain && predicate_->may_take_result && all.size() != arity)
            manner.form = Call::Form::reified;
        const std::size_t wanted = arity + (manner.form == Call::Form::plain ? 0 : 1);
        if (all.size() != wanted) {
            all.fail("takes " + std::to_string(wanted) + " arguments, not " +
                     std::to_string(all.size()));
        }
        if (manner.form != Call::Form::plain) manner.condition = all.boolean(arity);
        // MiniZinc writes a clause as array_bool_or(literals, true).
        if (is_constant(manner.condition) && manner.condition.offset != 0)
            manner.form = Call::Form::plain;
        // Other definitions can fail: an index may lie outside its array.
        manner.is_definition &= !is_constant(manner.condition) || name_ == "bool2int";
        Call call({parts, name_, parts.items_of(list).first(arity)}, model_, floats_, manner);
        predicate_->post(call);
        if (manner.is_saved_definition) model_.mark_as_definition();
    }

    void read_solve() {
        floats_.post_all(notes_lines_);
        for (Output& output : outputs_) output.show_floats_in(model_, floats_);
        while (lexer_.accept(Token::annotates)) {
            if (!lexer_.accept(Token::string))
                annotations_.add_to_search(expressions_.read_annotation(), line_);
        }
        if (lexer_.accept("satisfy")) return;
        const bool minimizes = lexer_.accept("minimize");
        if (!minimizes && !lexer_.accept("maximize"))
            lexer_.unexpected("'satisfy', 'minimize' or 'maximize'");
        const Expression objective = expressions_.read();
        if (objective.kind == Expression::Kind::real)
            return floats_.set_objective(objective, minimizes);
        const Int value = Arguments(expressions_.parts(), "solve", {&objective, 1}).integer(0);
        minimizes ? model_.minimize(value) : model_.maximize(value);
    }

    Lexer lexer_;
    bt::cp::Model& model_;
    bool notes_lines_;
    ExpressionReader expressions_{lexer_};
    Annotations annotations_{model_, expressions_.parts()};
    std::vector<Output> outputs_;
    Floats floats_{model_};
    Declarations declarations_{lexer_, expressions_, annotations_, model_, floats_, outputs_};
    std::unordered_map<std::string_view, const Predicate*> predicates_;
    std::uint64_t line_ = 0;  // on which the item starts

    // Of the latest constraint. The next one often has the same predicate.
    std::string name_, label_;
    const Predicate* predicate_ = nullptr;
    Call::Form form_ = Call::Form::plain;
};

}  // namespace

std::vector<Output> parse(bt::Reader& reader, bt::cp::Model& model, bool follows_search,
                          bool notes_lines) {
    return Parser(reader, model, notes_lines).read_items(follows_search);
}

}  // namespace flatzinc
