#include "mend/changes.hpp"

#include <tuple>

#include "mend/fillers.hpp"
#include "support/interrupt.hpp"

namespace fenkit {
namespace {

constexpr size_t kMaxEditedLineBytes = 400;
constexpr size_t kMaxMatchesOfARule = 400;

struct RuleMatch {
  std::vector<Span> groups;
  Span literal;
};

std::vector<RuleMatch> matchesOf(const SlipRule& rule, const SourceFile& file) {
  using Scope = SlipRule::Scope;
  std::vector<RuleMatch> matches;
  const auto search = [&](std::string_view text, Span literal) {
    for (std::vector<Span>& groups : rule.find.findAll(text)) {
      for (Span& group : groups) {
        group.at += literal.at;
      }
      if (matches.empty() || matches.back().groups[0].at != groups[0].at ||
          matches.back().groups[0].size != groups[0].size) {
        matches.push_back({std::move(groups), literal});
      }
    }
  };
  if (rule.scope == Scope::Code || rule.scope == Scope::Source) {
    search(rule.scope == Scope::Code ? file.code : file.uncommented, {});
  } else {
    for (const Literal& literal : file.literals) {
      const Span span = rule.scope == Scope::Literal ? literal.whole : literal.inside;
      if (literal.isPattern == (rule.scope == Scope::Pattern) && span.size < kMaxEditedLineBytes) {
        search(span.of(file.text), span);
      }
    }
  }
  matches.resize(std::min(matches.size(), kMaxMatchesOfARule));
  return matches;
}

// $0 to $9 are the match and its groups, and @ is the filler's value. A new line is indented.
std::string expandedPut(const std::string& put, const RuleMatch& match, const std::string& value,
                        const SourceFile& file) {
  std::string text;
  for (size_t i = 0; i < put.size(); i++) {
    if (put[i] == '$' && put[i + 1] >= '0' && put[i + 1] <= '9') {
      const auto group = static_cast<size_t>(put[++i] - '0');
      text += group < match.groups.size() ? match.groups[group].of(file.text) : "";
    } else if (put[i] == '\n') {
      const std::string line = file.line(file.lineAt(match.groups[0].at)).of(file.text);
      text += "\n" + line.substr(0, line.find_first_not_of(" \t"));
    } else {
      text += put[i] == '@' ? value : put.substr(i, 1);
    }
  }
  return text;
}

// It would swallow the edits that are woven in after it.
bool leavesALiteralOpen(const SourceFile& file, const Change& change) {
  const std::string code = bareCode(changedText(file, change, file.line(change.line)) + "\n");
  return std::count(code.begin(), code.end(), '"') % 2 != 0;
}

struct JointEdit {
  Span span;
  std::string text;
};

void addChangesBy(const SlipRule& rule, const SourceFile& file, const SourceFiles& files,
                  const Slips& slips, const Clues& clues, Purpose purpose, Changes& changes) {
  const auto add = [&](Span span, const std::string& text) {
    std::optional<Change> change = changeAt(file, span, text, rule.slip, rule.cost);
    if (change && (purpose == Purpose::Build || !leavesALiteralOpen(file, *change))) {
      change->anywhere = rule.anywhere;
      changes.push_back(std::move(*change));
    }
  };
  const Filler filler = fillerNamed(rule.with);
  std::map<std::tuple<size_t, std::string, std::string>, JointEdit> joint;
  for (const RuleMatch& match : matchesOf(rule, file)) {
    const Span span = match.groups[0];
    const auto named = std::find_if(match.groups.begin() + 1, match.groups.end(),
                                    [](const Span& group) { return group.size > 0; });
    const std::string name = (named == match.groups.end() ? span : *named).of(file.text);
    const Found found{slips, files, clues, file, span, match.literal, span.of(file.text), name};
    for (const std::string& value : filler(found)) {
      for (const std::string& put : rule.put) {
        const std::string text = expandedPut(put, match, value, file);
        add(span, text);
        const std::string exchange = value.empty() ? "" : found.text + " " + value;
        JointEdit& all =
            joint.try_emplace({file.lineAt(span.at), put, exchange}, JointEdit{{span.at, 0}, ""})
                .first->second;
        if (span.at >= all.span.end()) {
          all.text += Span{all.span.end(), span.at - all.span.end()}.of(file.text) + text;
          all.span.size = span.end() - all.span.at;
        }
      }
    }
  }
  for (const auto& [key, all] : joint) {
    if (rule.together && purpose != Purpose::Verify) {
      add(all.span, all.text);
    }
  }
}

bool servesPurpose(const SlipRule& rule, const Clues& clues, Purpose purpose) {
  if (purpose == Purpose::Build) {
    return rule.error && rule.error->foundIn(clues.firstError);
  }
  return !rule.error && (rule.verify || purpose == Purpose::Behaviour);
}

}  // namespace

std::optional<Change> changeAt(const SourceFile& file, Span span, std::string text,
                               const Slip& slip, int cost) {
  const size_t number = file.lineAt(span.at);
  const Span line = file.line(number);
  if (span.end() > line.end() || line.size > kMaxEditedLineBytes) {
    return std::nullopt;
  }
  while (span.size > 0 && !text.empty() && file.text[span.end() - 1] == text.back()) {
    span.size--;
    text.pop_back();
  }
  while (span.size > 0 && !text.empty() && file.text[span.at] == text[0]) {
    span = {span.at + 1, span.size - 1};
    text.erase(0, 1);
  }
  if (span.size == 0 && text.empty()) {
    return std::nullopt;
  }
  return Change{file.name, number, span, std::move(text), &slip, cost};
}

std::string changedText(const SourceFile& file, const Change& change, Span within) {
  return within.of(file.text).replace(change.span.at - within.at, change.span.size, change.text);
}

const SourceFile& fileNamed(const SourceFiles& files, const std::string& name) {
  return *std::find_if(files.begin(), files.end(),
                       [&](const SourceFile& file) { return file.name == name; });
}

Changes changesIn(const SourceFiles& files, const Slips& slips, const Clues& clues,
                  Purpose purpose) {
  Changes changes;
  for (const SourceFile& file : files) {
    Changes all;
    for (const SlipRule& rule : slips.rules) {
      throwIfInterrupted();
      if (servesPurpose(rule, clues, purpose)) {
        addChangesBy(rule, file, files, slips, clues, purpose, all);
      }
    }
    std::map<std::pair<size_t, std::string>, size_t> known;
    for (Change& change : all) {
      const auto [entry, isNew] = known.try_emplace(
          {change.line, changedText(file, change, file.line(change.line))}, changes.size());
      if (isNew) {
        changes.push_back(std::move(change));
      } else if (change.cost < changes[entry->second].cost) {
        changes[entry->second] = std::move(change);
      }
    }
  }
  return changes;
}

}  // namespace fenkit
