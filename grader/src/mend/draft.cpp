#include "mend/draft.hpp"

#include "build/includes.hpp"

namespace fenkit {
namespace {

constexpr size_t kMaxEditableBytes = 60'000;

std::string withoutCarriageReturns(const std::string& text) {
  return replaceAll(text, "\r\n", "\n");
}

}  // namespace

Strings helperSources(const Strings& roots, const Submission& submission) {
  Strings helpers;
  const Files included = reachableFrom(roots, submission.files);
  for (const auto& [name, text] : included) {
    const std::string source = fs::path(name).replace_extension(".cpp");
    if (hasItem(submission.otherSources, source) && !included.contains(source)) {
      addOnce(helpers, source);
    }
  }
  return helpers;
}

// One item for each line that was handed in. An edited one may hold a line feed.
Strings Draft::linesOf(const std::string& file) const {
  Strings lines = split(withoutCarriageReturns(original_->files.at(file)), '\n');
  for (const Edit& edit : edits_) {
    if (edit.file == file) {
      lines.at(edit.line - 1) = edit.after;
    }
  }
  return lines;
}

Draft Draft::with(const Change& change) const {
  const Strings lines = linesOf(change.file);
  size_t index = 0;
  size_t column = change.span.at;
  for (; column > lines.at(index).size(); index++) {
    column -= lines[index].size() + 1;
  }
  Draft draft = *this;
  auto edit = std::find_if(draft.edits_.begin(), draft.edits_.end(), [&](const Edit& each) {
    return each.file == change.file && each.line == index + 1;
  });
  if (edit == draft.edits_.end()) {
    edit = draft.edits_.insert(edit, {change.file, index + 1, change.slip->name, lines[index],
                                      lines[index], change.slip->look});
  }
  edit->after.replace(column, change.span.size, change.text);
  edit->after = trim(edit->after).empty() ? "" : edit->after;
  return draft;
}

Draft Draft::without(size_t edit) const {
  Draft draft = *this;
  for (const std::string& step : edits_[edit].steps) {
    addOnce(draft.edits_.back().steps, step);
  }
  draft.edits_.erase(draft.edits_.begin() + static_cast<ptrdiff_t>(edit));
  return draft;
}

void Draft::credit(const Record& before, const Record& after) {
  Strings steps;
  for (size_t i = 0; i < before.steps.size(); i++) {
    if (before.steps[i].status == StepStatus::Failed &&
        (after.steps[i].status == StepStatus::Passed ||
         (before.steps[i].buildError && !after.steps[i].buildError))) {
      steps.push_back(before.steps[i].name);
    }
  }
  for (Edit& edit : edits_) {
    for (const std::string& step :
         edit.steps.empty() || &edit == &edits_.back() ? steps : Strings{}) {
      addOnce(edit.steps, step);
    }
  }
}

Submission Draft::submission() const {
  Submission submission = *original_;
  for (const Edit& edit : edits_) {
    submission.files[edit.file] = join(linesOf(edit.file), "\n");
  }
  return submission;
}

SourceFiles Draft::sources(Strings roots) const {
  const Submission edited = submission();
  append(roots, helperSources(roots, edited));
  SourceFiles sources;
  size_t bytes = 0;
  for (const auto& [name, text] : reachableFrom(roots, edited.files)) {
    if (bytes + text.size() <= kMaxEditableBytes) {
      sources.emplace_back(name, withoutCarriageReturns(text));
      bytes += text.size();
    }
  }
  return sources;
}

}  // namespace fenkit
