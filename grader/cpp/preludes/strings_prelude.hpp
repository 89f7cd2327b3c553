// A prelude is a library's header, plus a promise that its commonest templates are compiled
// already, in a runtime. It must declare no name that a plain compile would not see.
//
// With _GLIBCXX_ASSERTIONS, libstdc++ has each source compile std::string for itself.
#ifndef FENKIT_STRINGS_PRELUDE_HPP
#define FENKIT_STRINGS_PRELUDE_HPP

#include <string>
#include <vector>

#ifdef FENKIT_DEFINE_STRINGS
#define FENKIT_STRINGS template
#else
#define FENKIT_STRINGS extern template
#endif

#ifdef __GLIBCXX__
namespace std {
FENKIT_STRINGS class basic_string<char>;
#if __cplusplus >= 201703L
FENKIT_STRINGS string::basic_string(const char*, const allocator<char>&);
#endif
FENKIT_STRINGS string operator+(const string&, const char*);
FENKIT_STRINGS string operator+(const string&, const string&);
FENKIT_STRINGS string operator+(const char*, const string&);
FENKIT_STRINGS string operator+(string&&, const char*);
FENKIT_STRINGS bool operator==(const string&, const char*);
#if __cplusplus <= 201703L
FENKIT_STRINGS bool operator!=(const string&, const char*);
#endif

#define FENKIT_VECTOR(T)                                                      \
  FENKIT_STRINGS vector<T>::vector(const vector&);                            \
  FENKIT_STRINGS vector<T>::vector(initializer_list<T>, const allocator<T>&); \
  FENKIT_STRINGS vector<T>::vector(size_t, const T&, const allocator<T>&);    \
  FENKIT_STRINGS vector<T>::~vector();                                        \
  FENKIT_STRINGS void vector<T>::push_back(const T&);                         \
  FENKIT_STRINGS void vector<T>::push_back(T&&);
FENKIT_VECTOR(string)
FENKIT_VECTOR(char)
FENKIT_VECTOR(int)
}  // namespace std
#endif

#ifndef FENKIT_DEFINE_STRINGS
// g++ instantiates an inline function even if it is promised. This has it done here, once.
inline void fenkitUseVector(std::vector<std::string> texts) {
  texts.push_back(texts.at(0));
  texts.push_back(texts[0] + texts[1]);
}
#endif

#endif
