#include "assignment/todos.hpp"

#include "syntax/outline.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

Strings codeOfFunctions(const Strings& names, const std::string& source) {
  Strings code;
  for (const Function& function : outlineOf(source).functions) {
    if (hasItem(names, function.qualifiedName())) {
      code.push_back(sourceFingerprint(function.span().of(source)));
    }
  }
  return code;
}

}  // namespace

Strings functionsWithTodo(const std::string& stub, const std::string& step) {
  Strings functions;
  for (const Function& function : outlineOf(stub).functions) {
    if (contains(function.span().of(stub), step.empty() ? "TODO(" : "TODO(" + step + ")")) {
      addOnce(functions, function.qualifiedName());
    }
  }
  return functions;
}

bool areItsTodosUntouched(const Step& step, const Assignment& assignment, const Files& files) {
  const std::string& stub = assignment.file(step.file)->stub;
  const Strings names = functionsWithTodo(stub, step.name);
  return !names.empty() &&
         codeOfFunctions(names, stub) == codeOfFunctions(names, files.at(step.file));
}

}  // namespace fenkit
