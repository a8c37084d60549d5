/* A tree of depth 12 whose one solution takes the root's choice 1 and then only 0. The tests build
 * it with -DREVERSED, which turns the root's choices round, with -DVERSION=n, and with -DBUILD=n,
 * which changes the file and nothing else. */
#include <bt/abi.h>
#include <string.h>

#ifndef BUILD
#define BUILD 0
#endif
const int build_number = BUILD;

static void root(const void* model, void* state) {
    (void)model;
    *(unsigned*)state = 1;
}

static size_t choices(const void* model, const void* state, void* out, size_t capacity) {
    (void)model;
    unsigned char both[] = {0, 1};
#ifdef REVERSED
    if (*(const unsigned*)state == 1) memcpy(both, "\1\0", 2);
#endif
    const size_t count = *(const unsigned*)state < 4096 ? 2 : 0;
    memcpy(out, both, count < capacity ? count : capacity); /* NOLINT */
    return count;
}

static bool promising(const void* model, const void* state, const void* choice) {
    (void)model, (void)state, (void)choice;
    return true;
}

static void apply(const void* model, void* state, const void* choice) {
    (void)model;
    *(unsigned*)state = 2 * *(unsigned*)state + *(const unsigned char*)choice;
}

static bool complete(const void* model, const void* state) {
    (void)model;
    return *(const unsigned*)state == 3 << 11;
}

const bt_plugin* bt_plugin_entry(const bt_host* host) {
    (void)host;
    static const bt_model_type type = {.size = sizeof type,
                                       .name = "main",
#ifdef VERSION
                                       .version = VERSION,
                                       .version_is_declared = true,
#else
                                       .version = 1,
#endif
                                       .state_size = sizeof(unsigned),
                                       .state_alignment = sizeof(unsigned),
                                       .choice_size = 1,
                                       .choices_are_plain = true,
                                       .root = root,
                                       .choices = choices,
                                       .promising = promising,
                                       .apply = apply,
                                       .complete = complete};
    static const bt_model_type* const models[] = {&type};
    static const bt_plugin plugin = {.abi_version = BT_ABI_VERSION,
                                     .size = sizeof plugin,
                                     .name = "rebuilt",
                                     .models = models,
                                     .model_count = 1};
    return &plugin;
}
