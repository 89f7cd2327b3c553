#include <fmt/format.h>

#include "assignment/secrets.hpp"
#include "assignment/table.hpp"
#include "support/unicode.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

// Matches `text` however its words are spaced and its lines are broken.
Pattern inAnyLayout(const std::string& text) {
  static const Pattern special(R"([^\w\s\x80-\xff])");
  static const Pattern spaces(R"(\s+)");
  return Pattern(spaces.replace(special.replace(trim(text), R"(\s*\$0\s*)"), R"(\s*)"));
}

// With each {name} of the assignment's [texts] as it stands in a string literal.
std::string withLiterals(std::string code, const Names& texts) {
  for (const auto& [name, text] : texts) {
    code = replaceAll(code, fmt::format("{{{}}}", name), inCppString(text));
  }
  return code;
}

// A row is [before, after] for `usualFile`, or [file, before, after]. One that does not fit is
// left out, and named in `stale`.
Files edited(Files files, const Table& table, const std::string& usualFile, const Names& texts,
             std::string& stale) {
  for (Strings row : table.rows("edits")) {
    if (row.size() == 2) {
      row.insert(row.begin(), usualFile);
    }
    if (row.size() != 3 || !files.contains(row[0]) || row[1].empty()) {
      table.fail("each edit is [before, after] or [file, before, after]");
    }
    row = {row[0], withLiterals(row[1], texts), withLiterals(row[2], texts)};
    std::string& text = files[row[0]];
    const std::string before = contains(text, row[1])
                                   ? row[1]
                                   : trim(inAnyLayout(row[1]).search(text).value_or(Strings(1))[0]);
    if (before.empty()) {
      stale = fmt::format("solutions/{} does not have the text `{}`.", row[0], row[1]);
    } else {
      text = replaceAll(text, before, row[2]);
    }
  }
  return files;
}

Variant readFaulty(const Table& table, const Files& reference, const Files& testSubject,
                   const Assignment& assignment) {
  table.allowOnly({"name", "step", "mistake", "also_named", "target", "least_percent",
                   "most_percent", "edits"});
  Variant variant;
  variant.name = table.text("name");
  variant.step = table.text("step");
  variant.mistake = table.text("mistake", variant.name);
  variant.alsoNamed = table.texts("also_named");
  variant.leastScore = table.integer("least_percent", 0, 100, 0) * assignment.maxScore() / 100;
  variant.mostScore = table.integer("most_percent", 0, 100, 100) * assignment.maxScore() / 100;
  variant.target = table.flag("target");
  const auto step = std::ranges::find_if(
      assignment.steps, [&](const Step& each) { return each.name == variant.step; });
  if (step == assignment.steps.end()) {
    table.fail("there is no step " + variant.step);
  }
  variant.files = edited(reference, table, step->file, assignment.texts, variant.stale);
  if (variant.target) {
    variant.targetFiles = edited(testSubject, table, step->file, assignment.texts, variant.stale);
  }
  return variant;
}

// Files in solutions/styles/NAME/ replace the reference's, before any edits.
Variant readCorrect(const Table& table, Files files, const Assignment& assignment) {
  table.allowOnly({"name", "without", "edits"});
  Variant variant;
  variant.name = table.text("name");
  for (auto& [name, text] : readFolder(assignment.solutionsFolder() / "styles" / variant.name)) {
    files[name] = std::move(text);
  }
  for (const std::string& name : table.texts("without")) {
    files.erase(name);
  }
  variant.files = edited(files, table, "", assignment.texts, variant.stale);
  return variant;
}

}  // namespace

Files loadReference(const Assignment& assignment) {
  Files files;
  for (const StudentFile& file : assignment.files) {
    files[file.name] =
        plainText(readFile(assignment.solutionsFolder() / assignment.subfolder / file.name));
  }
  return files;
}

Files withoutUnrelatedExtras(const Variant& variant, const Assignment& assignment) {
  const Files reference = loadReference(assignment);
  Files files = variant.files;
  std::erase_if(files, [&](const auto& file) {
    const StudentFile* known = assignment.file(file.first);
    return known != nullptr && !known->required && file.second == reference.at(file.first);
  });
  return files;
}

Variants loadVariants(const Assignment& assignment) {
  const Files reference = loadReference(assignment);
  std::vector<Table> files;
  for (const auto& [name, text] : readFolder(assignment.solutionsFolder() / "variants")) {
    if (name.ends_with(".toml") && !name.starts_with('.')) {
      files.push_back(Table::parse(text, "solutions/variants/" + name));
    }
  }
  Variants variants;
  variants.testSubject = reference;
  for (const Table& file : files) {
    file.allowOnly({"faulty", "correct", "test_subject"});
    file.table("test_subject").allowOnly({"edits"});
    variants.testSubject = edited(variants.testSubject, file.table("test_subject"), "",
                                  assignment.texts, variants.staleSubject);
  }
  for (const Table& file : files) {
    for (const Table& table : file.tables("faulty")) {
      variants.faulty.push_back(readFaulty(table, reference, variants.testSubject, assignment));
    }
    for (const Table& table : file.tables("correct")) {
      variants.correct.push_back(readCorrect(table, reference, assignment));
    }
  }
  return variants;
}

}  // namespace fenkit
