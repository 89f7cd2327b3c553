// A plugin for g++, loaded only while a prelude is precompiled. g++ puts off instantiating the
// templates that a header uses until the end of the source, so it would do that again for each
// submission: over a third of the compile. `#pragma fenkit instantiate` has it done once, as
// clang's -fpch-instantiate-templates does. Where this fails to load, the prelude is built without
// it.
//
// g++ loads only plugins under a licence that is compatible with the GPL. So, for this file alone:
// SPDX-License-Identifier: CC0-1.0

// From g++'s own headers, which are a package of their own and would have to fit its version.
struct cpp_reader;
enum insert_option { NO_INSERT, INSERT };
void instantiate_pending_templates(int retries);
void c_register_pragma(const char* space, const char* name, void (*handler)(cpp_reader*));
extern "C" int get_named_event_id(const char* name, insert_option insert);
extern "C" void register_callback(const char* plugin, int event, void (*callback)(void*, void*),
                                  void* data);

int plugin_is_GPL_compatible;

extern "C" int plugin_init(void* /*arguments*/, void* /*version*/) {
  const auto addPragma = [](void*, void*) {
    c_register_pragma("fenkit", "instantiate",
                      [](cpp_reader*) { instantiate_pending_templates(0); });
  };
  register_callback("fenkit", get_named_event_id("PLUGIN_PRAGMAS", NO_INSERT), addPragma, nullptr);
  return 0;
}
