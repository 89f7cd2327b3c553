#include "mend/edited_work.hpp"

#include <fmt/format.h>

#include "build/builder.hpp"
#include "build/includes.hpp"

namespace fenkit {
namespace {

constexpr size_t kMaxEditableBytes = 300'000;
constexpr int kTextsInOneEdit = 3;

}  // namespace

Strings passedAmong(const Strings& steps, const Record& record) {
  Strings passed;
  for (const StepResult& step : record.steps) {
    if (step.status == StepStatus::Passed && hasItem(steps, step.name)) {
      passed.push_back(step.name);
    }
  }
  return passed;
}

// One item for each line that was handed in. An edited one may hold a line feed.
Strings EditedWork::linesOf(const std::string& file) const {
  Strings lines = split(original_->files.at(file), '\n');
  for (const Edit& edit : edits_) {
    if (edit.file == file) {
      lines.at(edit.line - 1) = edit.after;
    }
  }
  return lines;
}

FileAndLine EditedWork::changeLine(const Change& change) {
  const Strings lines = linesOf(change.file);
  size_t index = 0;
  size_t column = change.span.at;
  for (; column > lines.at(index).size(); index++) {
    column -= lines[index].size() + 1;
  }
  auto edit = std::ranges::find_if(
      edits_, [&](const Edit& each) { return each.file == change.file && each.line == index + 1; });
  if (edit == edits_.end()) {
    edit = edits_.insert(edit, {change.file,
                                index + 1,
                                change.slip->name,
                                lines[index],
                                lines[index],
                                change.slip->look,
                                {},
                                change.slip->cause});
  }
  edit->after.replace(column, change.span.size, change.text);
  edit->after = trim(edit->after).empty() ? "" : edit->after;
  return {change.file, edit->line};
}

EditedWork EditedWork::with(const Change& change) const {
  EditedWork work = *this;
  const auto earlier = std::ssize(edits_);
  std::set<FileAndLine> lines;
  // From the end, so that each offset still holds.
  for (auto other = change.elsewhere.rbegin(); other != change.elsewhere.rend(); ++other) {
    lines.insert(work.changeLine(*other));
  }
  const auto [file, line] = *lines.insert(work.changeLine(change)).first;
  std::reverse(work.edits_.begin() + earlier, work.edits_.end());

  const auto texts = std::ranges::count(edits_, change.slip->name, &Edit::kind);
  const std::string key = !change.habit.empty() ? change.habit
                          : change.correctsAText()
                              ? fmt::format("texts {}", texts / kTextsInOneEdit)
                              : fmt::format("{}:{} {}", file, line, change.changesLogic);
  auto fix = std::ranges::find_if(work.fixes_, [&](const Fix& each) { return each.key == key; });
  fix = fix != work.fixes_.end() ? fix : work.fixes_.insert(fix, {key});
  fix->changesLogic = fix->changesLogic || change.changesLogic;
  fix->lines.merge(lines);
  fix->isNew = true;
  return work;
}

std::optional<EditedWork> EditedWork::without(size_t fix) const {
  const Fix& dropped = fixes_[fix];
  EditedWork work = *this;
  work.fixes_.erase(work.fixes_.begin() + static_cast<ptrdiff_t>(fix));
  for (const Fix& other : work.fixes_) {
    if (std::find_first_of(other.lines.begin(), other.lines.end(), dropped.lines.begin(),
                           dropped.lines.end()) != other.lines.end()) {
      return std::nullopt;
    }
  }
  std::erase_if(work.edits_, [&](const Edit& edit) {
    return dropped.lines.contains({edit.file, edit.line});
  });
  return work;
}

void EditedWork::noteGains(const Record& before, const Record& after) {
  for (Fix& fix : fixes_) {
    for (size_t i = 0; fix.isNew && i < before.steps.size(); i++) {
      const StepResult& old = before.steps[i];
      const StepResult& now = after.steps[i];
      if (old.status == StepStatus::Failed &&
          (now.status == StepStatus::Passed || now.score > old.score ||
           now.casesPassed > old.casesPassed)) {
        addOnce(fix.steps, old.name);
      }
    }
    fix.isNew = false;
  }
}

std::vector<Edit> EditedWork::edits(const Record& record) const {
  std::vector<Edit> edits = edits_;
  std::erase_if(edits, [](const Edit& edit) { return edit.after == edit.before; });
  for (Edit& edit : edits) {
    for (const Fix& fix : fixes_) {
      append(edit.steps, fix.lines.contains({edit.file, edit.line}) ? fix.steps : Strings{});
    }
    edit.steps = passedAmong(edit.steps, record);
  }
  return edits;
}

Submission EditedWork::submission() const {
  Submission submission = *original_;
  for (const Edit& edit : edits_) {
    submission.files[edit.file] = join(linesOf(edit.file), "\n");
  }
  return submission;
}

SourceFiles EditedWork::sources(Strings roots) const {
  const Submission edited = submission();
  append(roots, helperSources(roots, edited));
  SourceFiles sources;
  size_t bytes = 0;
  for (const auto& [name, text] : reachableFrom(roots, edited.files)) {
    if (bytes + text.size() <= kMaxEditableBytes) {
      sources.emplace_back(name, text);
      bytes += text.size();
    }
  }
  return sources;
}

}  // namespace fenkit
