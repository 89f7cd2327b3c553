// A prelude is a library's header, plus a promise that its commonest templates are compiled
// already, in a runtime. It must declare no name that the header does not.
//
// With _GLIBCXX_ASSERTIONS, libstdc++ has each source compile std::string for itself.
#ifndef FENKIT_STRINGS_PRELUDE_HPP
#define FENKIT_STRINGS_PRELUDE_HPP

#include <string>

#ifdef FENKIT_DEFINE_STRINGS
#define FENKIT_STRINGS template
#else
#define FENKIT_STRINGS extern template
#endif

#ifdef __GLIBCXX__
namespace std {
FENKIT_STRINGS class basic_string<char>;
FENKIT_STRINGS string::basic_string(const char*, const allocator<char>&);
FENKIT_STRINGS string operator+(const string&, const char*);
FENKIT_STRINGS string operator+(const string&, const string&);
FENKIT_STRINGS string operator+(const char*, const string&);
FENKIT_STRINGS string operator+(string&&, const char*);
FENKIT_STRINGS bool operator==(const string&, const char*);
FENKIT_STRINGS bool operator!=(const string&, const char*);
}  // namespace std
#endif

#endif
