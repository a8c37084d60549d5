/* The fewest coins that make an amount, in plain C against the ABI header. bt supplies the search.
 *
 *   cc -O2 -shared $(pkg-config --cflags bt-c) change.c -o change.so
 *   bt-run --problem ./change.so --set params.amount=287
 */
#include <bt/abi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const int32_t coins[] = {50, 20, 10, 5, 2, 1};
enum { COIN_KINDS = sizeof coins / sizeof coins[0] };

/* Coins are paid from the largest down, so each handful is met once. A choice is a kind of coin. */
typedef struct {
    int32_t owed;
    int32_t largest_kind;
} State;
typedef uint8_t Choice;

static const bt_host* bt;

static void root(const void* amount, void* state) {
    *(State*)state = (State){*(const int32_t*)amount, 0};
}

static size_t choices(const void* amount, const void* state, void* out, size_t capacity) {
    (void)amount;
    const size_t first = (size_t)((const State*)state)->largest_kind;
    for (size_t at = 0; at < capacity && first + at < COIN_KINDS; ++at)
        ((Choice*)out)[at] = (Choice)(first + at);
    return COIN_KINDS - first;
}

static bool promising(const void* amount, const void* state, const void* choice) {
    (void)amount;
    return coins[*(const Choice*)choice] <= ((const State*)state)->owed;
}

static void apply(const void* amount, void* state, const void* choice) {
    (void)amount;
    State* s = state;
    s->largest_kind = *(const Choice*)choice;
    s->owed -= coins[s->largest_kind];
}

static bool complete(const void* amount, const void* state) {
    (void)amount;
    return ((const State*)state)->owed == 0;
}

static int64_t value(const void* amount, const void* state, const void* choice) {
    (void)amount, (void)state, (void)choice;
    return 1;
}

static int64_t bound(const void* amount, const void* state) {
    (void)amount;
    const State* s = state;
    return (s->owed + coins[s->largest_kind] - 1) / coins[s->largest_kind];
}

static size_t key(const void* amount, const void* state, void* out, size_t capacity) {
    (void)amount;
    if (capacity >= sizeof(State)) memcpy(out, state, sizeof(State));
    return sizeof(State);
}

static void print_choice(const void* amount, const void* state, const void* choice,
                         const bt_text* out) {
    (void)amount, (void)state;
    char text[16];
    out->append(out->context, text,
                (size_t)snprintf(text, sizeof text, "%d", coins[*(const Choice*)choice]));
}

/* With no `next` and no `make_model`, what this returns is what every member is given. */
static void* open_amount(const bt_argument* const* arguments, const bt_source* source) {
    (void)source;
    int32_t* amount = malloc(sizeof *amount);
    if (amount == NULL) {
        bt->fail(BT_FAILURE_MEMORY, 0, "out of memory");
    } else {
        *amount = (int32_t)arguments[0]->digits;
    }
    return amount;
}

static const bt_parameter amount_parameter = {
    .size = sizeof(bt_parameter),
    .name = "amount",
    .help = "what is owed",
    .type = BT_TYPE_INTEGER,
    .fallback = "100",
    .minimum = 0,
    .maximum = 1000000,
};

static const bt_model_type model = {
    .size = sizeof(bt_model_type),
    .name = "largest-first",
    .version = 1,
    .sense = BT_SENSE_MINIMIZE,
    .state_size = sizeof(State),
    .state_alignment = _Alignof(State),
    .choice_size = sizeof(Choice),
    .choices_are_plain = true,
    .root = root,
    .choices = choices,
    .promising = promising,
    .apply = apply,
    .complete = complete,
    .value = value,
    .bound = bound,
    .key = key,
    .print_choice = print_choice,
};

const bt_plugin* bt_plugin_entry(const bt_host* host) {
    static const bt_parameter* const parameters[] = {&amount_parameter};
    static const bt_model_type* const models[] = {&model};
    static const bt_plugin plugin = {
        .abi_version = BT_ABI_VERSION,
        .size = sizeof(bt_plugin),
        .name = "change",
        .summary = "The fewest coins that make an amount",
        .parameters = parameters,
        .parameter_count = 1,
        .models = models,
        .model_count = 1,
        .open = open_amount,
        .close = free,
    };
    bt = host;
    return &plugin;
}
