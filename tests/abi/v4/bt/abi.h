/* The boundary between bt and a plugin. C++ authors include <bt/plugin.hpp>, which fills all of
 * this in; a C author fills in a bt_plugin and a bt_model_type, and leaves the kernels out.
 *
 * Growth. Fields are only ever appended, and each addition raises BT_ABI_VERSION. A host loads
 * each version from 2 to its own, and reads what lies past a struct's `size` as zero.
 * Ownership. A pointer is borrowed for the call unless its comment says otherwise. What a
 * bt_plugin points to lives as long as the library, which is never unloaded.
 * Failure. Nothing unwinds across this boundary: call bt_host.fail, then return any value. A
 * function that fails has constructed nothing. */
#ifndef BT_ABI_H
#define BT_ABI_H

/* NOLINTBEGIN(modernize-*,performance-enum-size,readability-identifier-naming): this is C */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BT_ABI_VERSION 4

enum { BT_GOAL_FIRST, BT_GOAL_ALL, BT_GOAL_COUNT, BT_GOAL_BEST };
enum { BT_SENSE_NONE, BT_SENSE_MAXIMIZE, BT_SENSE_MINIMIZE };
enum { BT_CPU_BASELINE, BT_CPU_AVX2, BT_CPU_AVX512 };

typedef struct bt_bytes {
    const void* data;
    size_t size;
} bt_bytes;

/* ---- What the host offers ------------------------------------------------------------------ */

enum { BT_FAILURE_PLUGIN = 1, BT_FAILURE_INPUT, BT_FAILURE_MEMORY, BT_FAILURE_STOPPED };

/* Call these on the thread on which the host called you. `line` counts from 1; 0 is no line. */
typedef struct bt_host {
    size_t size;
    void (*fail)(uint32_t failure, uint64_t line, const char* message);
    void (*warn)(uint64_t line, const char* message);
    uint32_t (*cpu)(void); /* the highest BT_CPU_ level that may be used */
    /* Version 2. True when the run has ended and the host is waiting for this call. Return soon,
     * with anything or with BT_FAILURE_STOPPED: the host frees it and makes no use of it. */
    bool (*should_stop)(void);
    /* Version 2. For the log, at the level `info`: how the input was read, for one. */
    void (*note)(const char* message);
} bt_host;

/* The input. Use one of the two readers; each returns how many bytes it gave: 0 at the end, -1 on
 * failure. */
typedef struct bt_source {
    size_t size;
    void* context;
    ptrdiff_t (*read)(void* context, void* buffer, size_t capacity); /* the bytes, unchanged */
    /* Version 2. UTF-8, from the encoding that a byte-order mark or the user names. With neither,
     * the bytes pass unchanged, so a binary format may be read this way too. */
    ptrdiff_t (*read_text)(void* context, void* buffer, size_t capacity);
    /* Version 2. Warns the user, once, if this line of the text is not UTF-8 after all. */
    void (*check_text)(void* context, uint64_t line, const char* text, size_t length);
} bt_source;

typedef struct bt_text {
    size_t size;
    void* context;
    void (*append)(void* context, const char* text, size_t length);
} bt_text;

/* Builds `solution.data`, which starts as an open object. `name` is ignored inside an array. */
typedef struct bt_data {
    size_t size;
    void* context;
    void (*open)(void* context, const char* name, bool array);
    void (*close)(void* context);
    void (*number)(void* context, const char* name, int64_t digits, uint32_t decimal_places);
    void (*boolean)(void* context, const char* name, bool value);
    void (*text)(void* context, const char* name, const char* text, size_t length);
} bt_data;

/* A picture is shapes, later ones on top, in any unit, with y downwards. The host picks the
 * colours. A tone past BT_TONE_SERIES is the next of a series that tells things apart. */
enum { BT_SHAPE_BOX, BT_SHAPE_DISC, BT_SHAPE_LINE, BT_SHAPE_TEXT, BT_SHAPE_STRETCH };
enum { BT_TONE_INK, BT_TONE_FAINT, BT_TONE_PAPER, BT_TONE_SHADE, BT_TONE_ACCENT, BT_TONE_SERIES };

/* A box or a line goes from (x, y) by (dx, dy). A disc is centred at (x, y), and so is text when
 * `dx` is 0; with 1 it starts there and with -1 it ends there. Text with a `dy` is shown only
 * if it is no wider than that. A box's text is its tooltip. A stretch draws nothing: the host may
 * widen later shapes from `x` to `x + dx`, and keep the size of text and lines. */
typedef struct bt_shape {
    size_t size;
    uint32_t kind, tone;
    double x, y, dx, dy;
    double extent; /* a disc's radius, a line's thickness, the height of text */
    bt_bytes text;
} bt_shape;

typedef struct bt_picture {
    size_t size;
    void* context;
    void (*add)(void* context, const bt_shape* shape);
} bt_picture;

/* ---- Parameters ---------------------------------------------------------------------------- */

enum { BT_TYPE_INTEGER, BT_TYPE_DECIMAL, BT_TYPE_BOOLEAN, BT_TYPE_WORD, BT_TYPE_TEXT };

typedef struct bt_parameter {
    size_t size;
    const char* name;
    const char* help;
    uint32_t type;
    const char* fallback;     /* the default, as a user would write it; NULL: it may stay unset */
    int64_t minimum, maximum; /* of an integer or a decimal */
    const char* words;        /* what a word may be, separated by '|' */
} bt_parameter;

/* A parameter's value, already checked against its declaration. */
typedef struct bt_argument {
    size_t size;
    const char* text; /* NULL when unset */
    int64_t digits;   /* an integer; a decimal times 10^decimal_places; 0 or 1; a word's index */
    uint32_t decimal_places;
} bt_argument;

/* ---- Kernels (optional) --------------------------------------------------------------------
 * Kernels speak of gains, so that more is always better: a gain is a value, negated when the
 * model minimizes. A ceiling is a gain that no solution in some part of the tree exceeds. */

#define BT_NO_GAIN INT64_MIN   /* no solution */
#define BT_UNLIMITED INT64_MAX /* nothing is known */

/* A state on the way down a path, whose choices after the one taken, and before `to`, are untried.
 */
typedef struct bt_level {
    uint64_t to;
    int64_t ceiling;
} bt_level;

/* The choices at positions [from, to) of the state that `path` reaches; and those of `levels`,
 * which stand for the path's last `level_count` positions, in the same order. */
typedef struct bt_work {
    size_t size;
    const uint64_t* path;
    size_t depth;
    uint64_t from, to;
    int64_t ceiling;
    const bt_level* levels;
    size_t level_count;
} bt_work;

enum { BT_NODE_OPEN, BT_NODE_SOLUTION, BT_NODE_CUT, BT_NODE_REFUSED, BT_NODE_LEFT };

/* A node as a kernel shows it. A dive shows every kind. When it has LEFT an OPEN node, `ceiling`
 * covers only the choices that it did not show. `expand` shows OPEN nodes and SOLUTIONs. */
typedef struct bt_node {
    size_t size;
    uint32_t kind;
    const void* state; /* NULL for REFUSED */
    size_t parent;     /* expand: an index into the batch; dive: the parent's depth */
    uint64_t position; /* among the parent's choices */
    int64_t gain, ceiling;
    int64_t guess;       /* expand: gain plus guide */
    uint64_t weight;     /* of a SOLUTION */
    bt_bytes key, group; /* of an OPEN node, when asked for */
} bt_node;

enum { BT_SHOW_KEY = 1, BT_SHOW_GROUP = 2, BT_SHOW_REFUSED = 4, BT_SHOW_GUESS = 8 };

/* `visit` returns false to keep a dive out of an OPEN node. */
typedef struct bt_observer {
    size_t size;
    void* context;
    uint32_t show;
    bool (*visit)(void* context, const bt_node* node);
} bt_observer;

enum { BT_ATTENTION_STOP = 1, BT_ATTENTION_PAUSE = 2 };

/* Written by any thread at any time: read it with relaxed atomic loads. */
typedef struct bt_shared {
    int64_t best;       /* the best gain so far, or BT_NO_GAIN */
    uint32_t attention; /* not zero: return to the host */
} bt_shared;

/* The host zeroes this and a kernel adds to it. */
typedef struct bt_tally {
    size_t size;
    uint64_t nodes, refused, cut;
    uint64_t depth;                 /* the greatest reached */
    uint64_t count_low, count_high; /* weighted solutions, under BT_GOAL_COUNT */
    int64_t gain;                   /* of the solution at which a dive returned */
    uint64_t lane_nodes;            /* version 2: those of `nodes` that lanes searched */
    uint64_t lane_failures;         /* version 2: attempts in lanes that a member's failure ended */
    /* Version 2, from a search that propagates. A unit of `work` takes a few nanoseconds. */
    uint64_t conflicts, restarts, clauses, propagations, work;
    /* Version 4. In a pass, a dive sets these to the ceiling of all that it has so far left for not
     * beating the best, and of all that it has left at the depth limit. */
    int64_t cut_ceiling, deep_ceiling;
} bt_tally;

typedef struct bt_budget {
    size_t size;
    uint64_t steps; /* return after about this many choices */
    uint64_t nodes; /* and never visit more nodes than this */
    uint64_t count; /* return once this many solutions are counted */
} bt_budget;

/* Version 4. One pass of iterative deepening, as one thread sees it. */
typedef struct bt_pass {
    size_t size;
    uint32_t number;      /* from 1 */
    uint64_t depth_limit; /* no node at this depth is opened */
    /* NULL, or memory for a kernel that `caches_keys`. It is aligned to 64 bytes, was zero before
     * the first pass, and serves one dive at a time. */
    void* cache;
    size_t cache_bytes;
} bt_pass;

typedef struct bt_dive_setup {
    size_t size;
    uint32_t goal;
    bool lanes;                  /* the dive may search subtrees in vector lanes */
    const bt_shared* shared;     /* outlives the dive */
    const bt_observer* observer; /* outlives the dive; may be NULL */
    uint32_t cpu;                /* version 4: the highest level that lanes may use */
    const bt_pass* pass;         /* version 4: NULL unless the kernel `deepens`; has no lanes */
} bt_dive_setup;

enum { BT_DIVE_PAUSED, BT_DIVE_SOLUTION, BT_DIVE_FINISHED };

typedef void (*bt_work_sink)(void* context, const bt_work* work);

/* Depth-first search. One thread at a time uses a dive. */
typedef struct bt_dive_kernel {
    size_t size;
    bool has_lanes;
    void* (*create)(const void* model, const bt_dive_setup* setup);
    void (*destroy)(void* dive);
    /* The states on the work's path are not complete, and are neither counted nor shown as OPEN. */
    void (*begin)(void* dive, const bt_work* work);
    /* Returns at each solution that matters, except under BT_GOAL_COUNT. */
    uint32_t (*run)(void* dive, const bt_budget* budget, bt_tally* tally);
    /* Gives the path to the last choice tried: the solution, or where a member failed. */
    void (*path)(void* dive, bt_work_sink sink, void* context);
    /* Gives up some of the shallowest untried choices, if it has any to spare. */
    void (*split)(void* dive, bt_work_sink sink, void* context);
    /* Gives all that is untried as one work, and keeps it. */
    void (*untried)(void* dive, bt_work_sink sink, void* context);
    /* Version 4. It can run a pass; and in one it can skip the keys that it has met lately. */
    bool deepens, caches_keys;
} bt_dive_kernel;

typedef struct bt_batch {
    size_t size;
    uint32_t goal;
    const bt_shared* shared;
    const void* const* states; /* none is complete */
    const int64_t* gains;
    size_t count;
    uint64_t max_nodes;
    /* Where the kernel starts, and where it returned or a member failed. It has finished when
     * `parent` is `count`. `position` is UINT64_MAX while it is in `choices`. */
    size_t parent;
    uint64_t position;
} bt_batch;

/* A choice on a path. Its id is the model's `choice_id`, or else comes from its bytes. */
typedef struct bt_step {
    uint64_t id, position;
} bt_step;

enum { BT_FOLLOW_PAUSED, BT_FOLLOW_SOLVED, BT_FOLLOW_MISSED };

/* Version 2. A list of choices to take from a state. At each step the kernel looks at the next
 * `lookahead` wanted ids, moves one that is offered and promising to the front, and takes it. */
typedef struct bt_follow {
    size_t size;
    const bt_shared* shared;
    void* state; /* not complete; it is changed in place */
    int64_t gain;
    bt_step* wanted; /* their positions are only hints */
    size_t next, count, lookahead;
    size_t moved_end; /* raised to the end of any part of `wanted` that is reordered */
    bt_step* taken;   /* by depth */
    size_t depth, until;
    uint64_t offered;    /* the kernel adds the choices that it had to make */
    bool in_model_order; /* of several, take the first that is offered, not the first wanted */
    bool by_position;    /* ids are positions */
    /* NULL, or a mask for each byte of a choice whose id comes from its bytes. */
    const unsigned char* id_mask;
} bt_follow;

typedef struct bt_kernels {
    size_t size;
    /* Returns NULL for a setup that has no kernel; the host then calls the plain members. */
    const bt_dive_kernel* (*dive)(const bt_dive_setup* setup);
    /* Shows each promising child that may beat the best. It returns early at `max_nodes` or
     * BT_ATTENTION_STOP. Any thread, many at once. It may be NULL. */
    void (*expand)(const void* model, bt_batch* batch, const bt_observer* observer,
                   bt_tally* tally);
    /* Version 2; it may be NULL. Returns at a complete state, when no wanted choice can be taken,
     * at the depth `until`, or at BT_ATTENTION_STOP. Any thread, many at once. */
    uint32_t (*follow)(const void* model, bt_follow* follow);
    /* Version 4. All but the lanes are built for AVX2, though a higher level was asked for. */
    bool is_avx2;
} bt_kernels;

/* ---- A model: the plain members ------------------------------------------------------------
 * Any thread may call these, many at once. They mean what the C++ members of the same names do,
 * with values in the model's own sense. Those that take a `capacity` write no more than that many
 * items (choices or bytes) and return how many there are in all. */

typedef struct bt_solution {
    size_t size;
    const void* state;
    const void* choices;
    size_t choice_count;
} bt_solution;

/* ---- What a model may bring of its own (version 4; bt::constraints brings it all) ------------
 * A word of a path that has this bit set is no position, and only the model can read it. */
#define BT_DECISION_BIT (UINT64_C(1) << 63)

/* A variable, or an array of them in the order of rows. */
typedef struct bt_variable {
    size_t size;
    const char* name;
    const int64_t* values;
    size_t count;
    const uint64_t* lengths;
    size_t dimensions;
    bool is_boolean;
} bt_variable;

typedef void (*bt_variable_sink)(void* context, const bt_variable* variable);
typedef void (*bt_words_sink)(void* context, const uint64_t* words, size_t count);

/* The run's budget. Any thread may call these. `take` is false, having taken nothing, when there
 * is no room. */
typedef struct bt_memory {
    size_t size;
    void* context;
    bool (*take)(void* context, size_t bytes);
    void (*give_back)(void* context, size_t bytes);
} bt_memory;

/* Solutions as values of variables. The model's dive and its searches give an assignment in place
 * of a path. Its first word is BT_DECISION_BIT plus a count: that many of the next words tell it
 * from any other solution. As the path of a work, it stands for that solution alone. Any thread may
 * call these. */
typedef struct bt_assignments {
    size_t size;
    void (*values)(const void* model, const bt_solution* solution, bt_variable_sink sink,
                   void* context);
    /* Of a complete state that choices have led to. */
    void (*of_state)(const void* model, const void* state, bt_words_sink sink, void* context);
    /* Holds an assignment to the model as it was stated. It constructs the complete state, or else
     * writes what is broken and returns false. */
    bool (*state_of)(const void* model, const uint64_t* words, size_t count, void* state,
                     const bt_text* fault);
    /* Gives an assignment that has these values for all that the model shows, and this gain unless
     * that is BT_NO_GAIN. If it finds none in about this much work, it writes why. */
    void (*complete)(const void* model, const bt_variable* variables, size_t count, int64_t gain,
                     uint64_t work, bt_words_sink sink, void* context, const bt_text* fault);
    /* The positions of the choices that lead to a sound assignment. It may take long. */
    void (*path_to)(const void* model, const uint64_t* words, size_t count, bt_words_sink sink,
                    void* context);
} bt_assignments;

/* For a dive that branches in its own way, and not by `choices`. It takes no observer, and puts its
 * decisions in the path of a work. Any thread may call these. */
typedef struct bt_branching {
    size_t size;
    /* A hash. Where two are equal, decisions and shared clauses mean the same in both models. */
    uint64_t (*numbering)(const void* model);
    /* A guess at the part of the tree that is in a work, from 0 to 1. */
    double (*share_of_tree)(const void* model, const bt_work* work);
} bt_branching;

/* The host zeroes this and the model fills it in. */
typedef struct bt_objective {
    size_t size;
    int64_t value; /* the best that it can still be; in a complete state, what it is */
    uint32_t decimal_places;
    bool minimizes;
} bt_objective;

/* Objectives in order of priority, for a model that has assignments. Each is searched in a stage
 * of its own, and a model begins in stage 0. Any thread may call the first two. */
typedef struct bt_priorities {
    size_t size;
    size_t (*count)(const void* model);
    void (*objective)(const void* model, size_t index, const void* state, bt_objective* out);
    /* From now on the earlier objectives must be as they are in this assignment, which stays a
     * solution. The other members speak of this stage's objective, negated if the type has the
     * other sense. No other call is under way, and no dive or search exists. If it fails or is
     * stopped, the model is as it was. */
    void (*enter_stage)(const void* model, size_t stage, const uint64_t* words, size_t count);
} bt_priorities;

/* A part of a conflict: an assumption, all the constraints that have one label, or a constraint
 * that has none. `position` is an assumption's, from 0. */
enum { BT_CONFLICT_ASSUMPTION, BT_CONFLICT_LABEL, BT_CONFLICT_CONSTRAINT };
typedef void (*bt_conflict_sink)(void* context, uint32_t kind, size_t position, bt_bytes name);
enum { BT_CONFLICT_NONE, BT_CONFLICT_MINIMAL, BT_CONFLICT_MAY_SHRINK };

typedef struct bt_search_setup {
    size_t size;
    bool optimises;          /* it goes on after a solution, for those that beat `shared->best` */
    uint64_t seed, stream;   /* each stream has its own settings */
    const bt_shared* shared; /* outlives the search */
} bt_search_setup;

typedef struct bt_slice {
    size_t size;
    uint64_t work, nodes; /* return after about this much work, and at this many nodes */
    size_t memory;        /* that what it learns may take */
    int64_t ceiling;      /* on the solutions that the host has yet to be given; it may lower it */
    size_t held;          /* it sets this to all the memory that it holds */
    double promise;       /* it may raise this from 0 to 1, to keep that part of its `weight` */
} bt_slice;

/* A search that the host runs a slice at a time. It makes one for each thread. */
typedef struct bt_search_kernel {
    size_t size;
    const char* name; /* for the log, after "by" */
    /* It searches the whole model, so its ceiling and its end are proofs. Any other search
     * improves the solution that `guide` gives it. */
    bool is_complete;
    void* (*create)(const void* model, const bt_search_setup* setup);
    void (*destroy)(void* search);
    /* Returns a BT_DIVE_ value. */
    uint32_t (*run)(void* search, bt_slice* slice, bt_tally* tally);
    /* The solution at which `run` returned. */
    void (*solution)(void* search, bt_words_sink sink, void* context);
    /* The best solution so far. */
    void (*guide)(void* search, const uint64_t* words, size_t count);
    /* Values to try before anything else. Names that it does not know are passed over. It returns
     * how many variables got one. */
    size_t (*hint)(void* search, const bt_variable* variables, size_t count);
    /* Writes facts and clauses for its like on other threads, or in a later run: the best of all
     * that it knows, or only the short ones that are new. `hear` takes any bytes, and ignores
     * those that it cannot vouch for. */
    void (*share)(void* search, bool all, const bt_text* out);
    void (*hear)(void* search, bt_bytes shared);
    /* NULL, unless it suits only some models. It returns the time that the search should have while
     * it pays, where the first complete one has 1, or 0 if it has no use for the model. Such a
     * search needs no solution to begin from. It may end when it likes, so only its ceiling is a
     * proof. */
    double (*weight)(const void* model);
} bt_search_kernel;

typedef struct bt_model_type {
    size_t size;
    const char* name;
    uint32_t version; /* raise it whenever finished work could differ */
    uint32_t sense;
    size_t state_size, state_alignment, choice_size;

    /* Required. `root` constructs a state; a model with `symmetry_start` may leave it out. */
    void (*root)(const void* model, void* state);
    size_t (*choices)(const void* model, const void* state, void* out, size_t capacity);
    bool (*promising)(const void* model, const void* state, const void* choice);
    void (*apply)(const void* model, void* state, const void* choice);
    bool (*complete)(const void* model, const void* state);

    /* All the rest may be NULL. Without `copy` and `destroy` a state is plain bytes. */
    void (*copy)(const void* model, void* unconstructed, const void* state);
    void (*destroy)(const void* model, void* state);
    bool (*equal)(const void* model, const void* a, const void* b);

    int64_t (*value)(const void* model, const void* state, const void* choice);
    int64_t (*bound)(const void* model, const void* state);
    int64_t (*guide)(const void* model, const void* state);
    size_t (*choices_to_beat)(const void* model, const void* state, int64_t to_beat, void* out,
                              size_t capacity);
    size_t (*key)(const void* model, const void* state, void* out, size_t capacity);
    size_t (*group)(const void* model, const void* state, void* out, size_t capacity);
    bool (*dominates)(const void* model, const void* a, const void* b);
    void (*undo)(const void* model, void* state, const void* choice);

    /* Under BT_GOAL_COUNT the starts replace the root, and a path begins with a start's index.
     * `symmetry_start` constructs one and returns its weight. */
    uint64_t (*symmetry_start_count)(const void* model);
    uint64_t (*symmetry_start)(const void* model, uint64_t index, void* state);
    uint64_t (*symmetry_weight)(const void* model, const void* state);

    void (*print_choice)(const void* model, const void* state, const void* choice,
                         const bt_text* out);
    void (*print_solution)(const void* model, const bt_solution* solution, const bt_text* out);
    void (*solution_data)(const void* model, const bt_solution* solution, const bt_data* out);
    /* It is given any state that the root leads to, complete or not. */
    void (*draw)(const void* model, const bt_solution* so_far, const bt_picture* out);
    /* Called once the search has proved that there is no solution. It may write nothing. */
    void (*why_infeasible)(const void* model, const bt_text* out);

    /* The kernels for a CPU level, which the host has seen that this machine runs; or NULL. */
    const bt_kernels* (*kernels)(uint32_t cpu);

    /* Version 2. In place of `value`: the objective of a complete state. `bound`, `guide` and
     * `to_beat` then speak of that total, and a gain is 0 until the state is complete. */
    int64_t (*objective)(const void* model, const void* state);
    /* Version 2. The memory that a state owns beyond its `state_size`. */
    size_t (*heap_bytes)(const void* model, const void* state);
    /* Version 2. A number by which the same choice is known in any state, and in any run. */
    uint64_t (*choice_id)(const void* model, const void* state, const void* choice);
    /* Version 2. Turns the `count` choice ids of a solution into a list that is worth trying, as
     * `random` decides. It need not be a solution. */
    size_t (*move)(const void* model, uint64_t* ids, size_t count, size_t capacity,
                   uint64_t random);
    /* Version 2. Equal choices have equal bytes: they hold no padding and no address. */
    bool choices_are_plain;
    /* Version 2. The author set `version`, and will raise it. Any version but 0 or 1 implies it. */
    bool version_is_declared;
    /* NULL. A plugin of version 2 or 3 that sets it is made of constraints, and must be rebuilt. */
    const void* reserved;
    /* Version 2. The choice ids of a good solution to begin with. It need not be a solution. */
    size_t (*hint)(const void* model, uint64_t* ids, size_t capacity);

    /* Version 4. */
    const bt_assignments* assignments;
    const bt_branching* branching;
    const bt_search_kernel* const* searches;
    size_t search_count;
    /* Called before any other member, and with NULL after the last. The model copies it, and sets
     * itself up in the first call of `root`. */
    void (*use_memory)(const void* model, const bt_memory* memory);
    /* Called before `why_infeasible`, to look for a shorter reason. It may be stopped. */
    void (*explain)(const void* model);
    /* Writes why a proof that no solution has more gain than `level` would not hold of the problem
     * as it was stated, if that is so. */
    void (*caveat)(const void* model, int64_t level, const bt_text* out);
    /* Tests the model's own parts, for about this much work. It writes the first fault, and
     * returns how many cases it tried. */
    uint64_t (*check)(const void* model, uint64_t seed, uint64_t work, const bt_text* out);
    const bt_priorities* priorities;
    /* Called with `why_infeasible`. It gives parts of the model that cannot all hold, and returns
     * BT_CONFLICT_NONE if it was not asked for any, or else whether none of them is spare. */
    uint32_t (*conflict)(const void* model, bt_conflict_sink sink, void* context);
    /* Gives the assignment that the model's own hints spell out, if they do, and it is a solution
     * that about this much work can complete. */
    void (*hinted_solution)(const void* model, uint64_t work, bt_words_sink sink, void* context);
    /* For a model with no `print_choice`: the choice's own value, such as "3" or "(2, -1)". */
    void (*spell_choice)(const void* choice, const bt_text* out);
} bt_model_type;

/* Whether the author has asked for an order of search. A dive neither restarts nor takes hints, so
 * an order that has those is kept only by the model's complete search. */
enum { BT_ORDER_FREE, BT_ORDER_FIXED, BT_ORDER_FIXED_BEYOND_DIVE };

/* The host zeroes this and the plugin fills it in. */
typedef struct bt_model {
    size_t size;
    size_t type;             /* an index into bt_plugin.models */
    void* self;              /* the `model` argument of every member */
    uint32_t decimal_places; /* of values */
    bool bare_output;        /* the text of a solution is data: print no status beside it */
    uint32_t order;          /* version 4: a BT_ORDER_ value */
} bt_model;

/* ---- A plugin ------------------------------------------------------------------------------ */

typedef struct bt_plugin {
    uint32_t abi_version;
    size_t size;
    const char* name;
    const char* summary;
    const char* input_format; /* NULL when it takes no input */
    const bt_parameter* const* parameters;
    size_t parameter_count;
    const bt_model_type* const* models; /* at least one */
    size_t model_count;

    /* One thread at a time uses a reader. `arguments` follow the order of `parameters`. They and
     * `source` (NULL without input) outlive the reader, and the reader outlives its instances.
     * `next` returns false at the end. With no `next`, the reader itself is the one instance; with
     * no `open`, the reader is NULL. */
    void* (*open)(const bt_argument* const* arguments, const bt_source* source);
    bool (*next)(void* reader, void** instance);
    void (*close)(void* reader);

    /* Any thread. An instance outlives its models. With no `make_model`, the instance is the
     * `self` of the first model type. */
    void (*destroy_instance)(void* instance);
    void (*make_model)(const void* instance, uint32_t goal, bt_model* model);
    void (*destroy_model)(const bt_model* model);
    /* Version 2; it may be NULL. As `make_model`, but of the type with this name. False, having
     * made nothing, when that cannot serve the instance and the goal. */
    bool (*make_named_model)(const void* instance, uint32_t goal, const char* name,
                             bt_model* model);
} bt_plugin;

/* The one symbol that a plugin exports. `host` lives as long as the process. */
__attribute__((visibility("default"))) const bt_plugin* bt_plugin_entry(const bt_host* host);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,performance-enum-size,readability-identifier-naming) */

#endif
