#include "intake/submission.hpp"

#include <fmt/format.h>

#include "intake/file_names.hpp"
#include "intake/own_files.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

class SubmissionFinder {
 public:
  SubmissionFinder(const Upload& upload, const Assignment& assignment)
      : upload_(upload), assignment_(assignment), index_(upload, assignment) {
    found_.repairs = upload.repairs;
    if (assignment.isWarmUps()) {
      home_ = "";  // None of their files is required, so none would show where they are.
    }
  }

  Submission find() {
    for (const StudentFile& file : assignment_.files) {
      chooseAmong(index_.candidatesFor(file.name, &file.stub), file);
    }
    for (const StudentFile& file : assignment_.files) {
      if (file.required && isSourceName(file.name)) {
        findByContent(file);
      }
    }
    for (const StudentFile& file : assignment_.files) {
      if (file.required && !isSourceName(file.name)) {
        findClassOf(file);
      }
    }
    if (!home_) {
      reportNothingFound();
    }
    if (!home_->empty()) {
      repair("Found the work in " + *home_ + "/.");
    }
    for (const std::string& problem : upload_.unreadable) {
      found_.addDoubt(problem);
    }
    for (const StudentFile& file : assignment_.files) {
      if (!found_.files.contains(file.name)) {
        standIn(file);
      }
    }
    addOwnFiles(index_, assignment_, *home_, namesByPath_, found_);
    found_.otherSources.insert(found_.otherSources.begin(), holders_.begin(), holders_.end());
    reportIgnoredCopies();
    return std::move(found_);
  }

 private:
  void repair(const std::string& sentence, Repair::Kind kind = Repair::Kind::Read) {
    addOnce(found_.repairs, {kind, sentence});
  }

  void chooseAmong(const std::vector<Candidate>& all, const StudentFile& file) {
    if (all.empty()) {
      return;
    }
    const std::vector<Candidate> best = likeliest(all, home_ ? &*home_ : nullptr);
    if (const std::optional<std::string> problem = index_.obstacle(file.name, best)) {
      if (file.required) {
        throw Refusal(*problem);
      }
      found_.addDoubt(fmt::format("Left out {}: {}", file.name, *problem));
      return;
    }
    const Candidate& chosen = best.front();
    if (!home_ && file.required) {
      home_ = folderOf(chosen.path);
    }
    const bool atHome = home_ && folderOf(chosen.path) == *home_;
    if (!chosen.exactName || (home_ && !atHome)) {
      repair(
          fmt::format("Read {} as {}.", atHome ? baseName(chosen.path) : chosen.path, file.name));
    }
    index_.noteConversion(chosen.path, found_.repairs);
    reportPassedOver(all, chosen, file);
    found_.files[file.name] = chosen.text;
    namesByPath_[chosen.path] = file.name;
  }

  void reportPassedOver(const std::vector<Candidate>& all, const Candidate& chosen,
                        const StudentFile& file) {
    Strings others;
    for (const Candidate& other : all) {
      if (!other.untouched && other.text != chosen.text && !isInSideFolder(other.path)) {
        others.push_back(other.path);
      }
    }
    // If this is the stub, the work may be even where it is never looked for.
    for (const auto& [path, bytes] : upload_.sources) {
      if (chosen.untouched && file.required && isSourceName(file.name) &&
          index_.kitNameFor(path) == file.name && index_.textOf(path) != file.stub) {
        addOnce(others, path);
      }
    }
    if (!others.empty()) {
      found_.addDoubt(fmt::format("Graded {}{}, not the different {}.",
                                  chosen.untouched ? "the untouched " : "", chosen.path,
                                  firstFew(others)));
    }
  }

  // If a source is missing or untouched, its class's constructor shows where the code is instead.
  void findByContent(const StudentFile& file) {
    const bool present = found_.files.contains(file.name);
    if (present && sourceFingerprint(found_.files[file.name]) != sourceFingerprint(file.stub)) {
      return;
    }
    const std::string className = fs::path(file.name).stem();
    for (const auto& [path, name] : namesByPath_) {
      if (name != file.name && assignment_.file(name)->required &&
          definesConstructor(found_.files[name], className)) {
        found_.files[file.name] = "";
        append(holders_, isSourceName(name) ? Strings{name} : Strings{});
        repair(fmt::format("Took {} to hold the code of {}.", baseName(path), file.name));
        return;
      }
    }
    std::vector<Candidate> others;
    for (const std::string& path : index_.ownSources()) {
      if (const std::string text = index_.textOf(path); definesConstructor(text, className)) {
        others.push_back({path, text, false, false});
      }
    }
    if (!present) {
      chooseAmong(others, file);
    } else if (!others.empty()) {
      found_.addDoubt(
          fmt::format("Graded the untouched {}, not {}.", file.name, others.front().path));
    }
  }

  // If a header is missing or untouched and another defines its class, it just includes that one.
  void findClassOf(const StudentFile& header) {
    const auto own = found_.files.find(header.name);
    if (own != found_.files.end() &&
        sourceFingerprint(own->second) != sourceFingerprint(header.stub)) {
      return;
    }
    for (const auto& [path, name] : namesByPath_) {
      if (name != header.name && !isSourceName(name) &&
          definesClass(found_.files[name], fs::path(header.name).stem())) {
        found_.files[header.name] = "#include \"" + name + "\"\n";
        found_.files[name] +=
            contains(found_.files[name], "#ifndef") || contains(found_.files[name], "#pragma once")
                ? ""
                : "\n#pragma once\n";
        repair(fmt::format("Took {} to hold the class of {}.", baseName(path), header.name));
        return;
      }
    }
  }

  [[noreturn]] void reportNothingFound() const {
    if (!upload_.unreadable.empty()) {
      throw Refusal(upload_.unreadable.front());
    }
    Strings wanted;
    for (const StudentFile& file : assignment_.files) {
      if (file.required) {
        wanted.push_back(file.name);
      }
    }
    Strings present = upload_.others;
    append(present, namesOf(upload_.sources));
    const auto javaEnd =
        std::stable_partition(present.begin(), present.end(),
                              [](const std::string& path) { return path.ends_with(".java"); });
    throw NoFiles(
        fmt::format("Found none of {}. {}{}", joinWithAnd(wanted),
                    present.empty() ? "There are no files at all."
                                    : "Found only " + firstFew(present) + ".",
                    javaEnd != present.begin() ? " This assignment is in C++, not Java." : "") +
        (upload_.repairs.empty() ? "" : " " + upload_.repairs.front().sentence));
  }

  void standIn(const StudentFile& file) {
    const std::string sentence = fmt::format("There is no {}: the stub stands in.", file.name);
    found_.files[file.name] = file.stub;
    if (file.required && isSourceName(file.name)) {
      found_.addDoubt(sentence);
    } else if (file.required) {
      repair(sentence, Repair::Kind::Supplied);
    }
  }

  void reportIgnoredCopies() {
    for (const auto& [name, text] : assignment_.given) {
      for (const Candidate& copy : index_.candidatesFor(name, &text)) {
        if (!copy.untouched) {
          repair(fmt::format("Ignored {}: the given {} is used.", copy.path, name),
                 Repair::Kind::Ignored);
        }
      }
    }
  }

  const Upload& upload_;
  const Assignment& assignment_;
  const SourceIndex index_;
  Files namesByPath_;
  Strings holders_;  // Sources with another's code, which a program without them may need.
  std::optional<std::string> home_;
  Submission found_;
};

}  // namespace

Submission findSubmission(const Upload& upload, const Assignment& assignment) {
  return SubmissionFinder(upload, assignment).find();
}

Submission findSubmission(const Files& sources, const Assignment& assignment) {
  Upload upload;
  upload.sources = sources;
  return findSubmission(upload, assignment);
}

Files filesAsWritten(const Upload& upload, const Submission& submission) {
  std::string around = folderOf(submission.pathsInUpload.begin()->second);
  for (const auto& [name, path] : submission.pathsInUpload) {
    while (!isBelow(path, around)) {
      around = folderOf(around);
    }
  }
  Files files;
  for (const auto& [name, path] : submission.pathsInUpload) {
    files[path.substr(around.empty() ? 0 : around.size() + 1)] = upload.sources.at(path);
  }
  return files;
}

}  // namespace fenkit
