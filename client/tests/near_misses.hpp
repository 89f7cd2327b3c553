// Makes values that come close to a field's valid ones, for the suites to try.
#ifndef NEAR_MISSES_HPP
#define NEAR_MISSES_HPP

#include <set>
#include <string>

// Each form with any printable character in the place of its '?'. Each valid value cut short, and
// joined to any other. Whatever turns out to be valid is left out.
inline std::set<std::string> nearMisses(const std::set<std::string>& valid,
                                        const std::set<std::string>& forms) {
  std::set<std::string> values;
  for (std::string form : forms) {
    const std::size_t place = form.find('?');
    for (char character = '!'; character <= '~'; character++) {
      form[place] = character;
      values.insert(form);
    }
  }
  for (const std::string& value : valid) {
    values.insert(value.substr(1));
    values.insert(value.substr(0, value.length() - 1));
    for (const std::string& other : valid) {
      values.insert(value + other);
    }
  }
  values.erase("");
  for (const std::string& value : valid) {
    values.erase(value);
  }
  return values;
}

#endif
