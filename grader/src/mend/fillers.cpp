#include "mend/fillers.hpp"

namespace fenkit {
namespace {

const Fillers& allFillers() {
  static const Fillers all = [] {
    Fillers fillers = layoutFillers();
    fillers.insert(nameFillers().begin(), nameFillers().end());
    fillers.insert(textFillers().begin(), textFillers().end());
    return fillers;
  }();
  return all;
}

}  // namespace

Strings fillerNames() {
  Strings names;
  for (const auto& [name, filler] : allFillers()) {
    names.push_back(name);
  }
  return names;
}

Filler fillerNamed(const std::string& name) {
  return name.empty() ? [](const Found&) { return onlyIf(true); } : allFillers().at(name);
}

}  // namespace fenkit
