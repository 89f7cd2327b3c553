#include "syntax/outline.hpp"

namespace fenkit {
namespace {

constexpr size_t kNoToken = CodeTokens::kNone;
constexpr size_t kMaxHeadSteps = 200;
constexpr size_t kMaxScopeDepth = 30;

// A function's head, as indices of tokens.
struct HeadTokens {
  size_t qualifiedName = 0;
  size_t name = 0;
  size_t parameters = 0;
  size_t initializers = 0;  // Equal to `end` if there are none.
  size_t end = 0;
};

// A class, a namespace or the whole file.
struct OpenScope {
  size_t brace = kNoToken;
  size_t indent = 0;
  std::string className;
  size_t depth = 0;
};

class OutlineReader {
 public:
  explicit OutlineReader(std::string_view source) : tokens_(source) {
    findHeads();
    readScope({});
  }

  Outline outline;

 private:
  // A return type may have a line of its own, which must not be confused with a line of prose.
  bool continuesAType(size_t i) const {
    const bool isQualified = tokens_.is(i + 1, "::");
    return !tokens_[i].startsLine || !tokens_[i - 1].isName() ||
           (tokens_.is(i + (isQualified ? 3 : 1), "(") && !tokens_.is(i + 2, tokens_[i].text));
  }

  size_t parametersAfter(size_t first, size_t& name) const {
    for (size_t i = first, steps = 0; steps < kMaxHeadSteps; steps++) {
      const Token& token = tokens_[i];
      if (token.text == "operator") {
        for (name = i, i += 2; i < name + 8 && !tokens_.is(i, "(");) {
          i++;
        }
        return tokens_.is(i, "(") ? i : kNoToken;
      }
      if (token.text == "(" && !tokens_[i - 1].isOneOf("decltype __attribute__")) {
        name = i - (tokens_.is(i - 2, "~") ? 2 : 1);
        return i > first && name >= first && tokens_[i - 1].isName() ? i : kNoToken;
      }
      if ((!token.isWord() && !token.isOneOf(":: * & ~ [ (")) ||
          token.isOneOf("else return throw new case") || (i > first && !continuesAType(i))) {
        break;
      }
      i = tokens_.afterAngles(tokens_.after(i));
    }
    return kNoToken;
  }

  std::optional<HeadTokens> headAt(size_t first) const {
    HeadTokens head;
    head.parameters = parametersAfter(first, head.name);
    if (head.parameters == kNoToken) {
      return std::nullopt;
    }
    for (head.qualifiedName = head.name; head.qualifiedName >= first + 2 &&
                                         tokens_.is(head.qualifiedName - 1, "::") &&
                                         tokens_[head.qualifiedName - 2].isName();) {
      head.qualifiedName -= 2;
    }
    head.initializers = kNoToken;
    size_t& i = head.end = tokens_.after(head.parameters);
    for (size_t steps = 0; steps < kMaxHeadSteps && i < tokens_.size(); steps++) {
      const Token& last = tokens_[i - 1];
      const bool isInitializer = head.initializers < i && tokens_.is(i, "{") && last.isName() &&
                                 tokens_.partner(i) != kNoToken;
      const bool startsOther = tokens_[i].startsLine && tokens_[i].isWord() &&
                               !last.isOneOf(", : -> (") &&
                               !tokens_[i].isOneOf("const noexcept override final try throws");
      if (!isInitializer && (tokens_[i].isOneOf("{ } ;") || startsOther)) {
        break;
      }
      head.initializers = std::min(head.initializers, tokens_.is(i, ":") ? i : kNoToken);
      i = isInitializer ? tokens_.partner(i) + 1 : tokens_.after(i);
    }
    head.initializers = std::min(head.initializers, head.end);
    return head;
  }

  // The brace of the class or namespace that starts at `first`, if one does.
  size_t scopeBraceAfter(size_t first) const {
    size_t i = tokens_.is(first, "template") ? tokens_.afterAngles(first + 1) : first;
    i += tokens_[i].isOneOf("typedef inline public") ? 1U : 0U;
    if (!tokens_[i].isOneOf("class struct union namespace extern")) {
      return kNoToken;
    }
    while (i < std::min(first + kMaxHeadSteps, tokens_.size()) &&
           !tokens_[i].isOneOf("{ } ( ; =")) {
      i++;
    }
    return tokens_.is(i, "{") ? i : kNoToken;
  }

  // The lines that start a function's definition, but for those that belong in a class.
  void findHeads() {
    std::vector<bool> opensClass(tokens_.size());
    std::vector<size_t> open;
    for (size_t i = 0; i < tokens_.size(); i++) {
      if (const size_t brace = tokens_[i].isOneOf("class struct") ? scopeBraceAfter(i) : kNoToken;
          brace != kNoToken) {
        opensClass[brace] = tokens_.partner(brace) != kNoToken;
      }
      if (tokens_.is(i, "{")) {
        open.push_back(i);
      } else if (tokens_.is(i, "}") && !open.empty()) {
        open.pop_back();
      } else if (tokens_[i].startsLine && (open.empty() || !opensClass[open.back()])) {
        if (const std::optional<HeadTokens> head = headAt(i); head && tokens_.is(head->end, "{")) {
          heads_.push_back(i);
        }
      }
    }
    heads_.push_back(tokens_.size());
  }

  size_t nextHead(size_t from) const {
    return *std::lower_bound(heads_.begin(), heads_.end(), from);
  }

  // Past the body that opens at `open`, by counting braces. Nothing if the layout shows that wrong.
  std::optional<size_t> countedEnd(size_t open, size_t indent, const OpenScope& scope) const {
    const size_t close = tokens_.is(open, "{") ? tokens_.partner(open) : kNoToken;
    if (close == kNoToken) {
      return std::nullopt;
    }
    const size_t outdent = tokens_.nextOutdent(open + 1, indent, nextHead(close));
    const bool isScopeOpen = scope.brace != kNoToken && tokens_.partner(scope.brace) == kNoToken;
    const bool endsLate = outdent <= close &&
                          (nextHead(outdent) < close ||
                           (isScopeOpen && (tokens_[close].indent < indent ||
                                            (outdent < close && tokens_[open + 1].indent > indent &&
                                             tokens_.closesAt(outdent, indent)))));
    const bool endsEarly = outdent > close && tokens_[close].indent > indent &&
                           tokens_.closesAt(outdent, indent) && !tokens_.is(outdent + 1, ";") &&
                           (tokens_.hasStrayCloser() || (tokens_.partner(outdent) < open &&
                                                         tokens_.partner(outdent) != scope.brace));
    return endsLate || endsEarly ? std::nullopt : std::optional(close + 1);
  }

  size_t indentedEnd(size_t inside, size_t indent) const {
    if (tokens_[inside].startsLine && tokens_[inside].indent == indent &&
        !tokens_.is(inside, "}")) {
      return nextHead(inside);  // Nothing is indented.
    }
    const size_t outdent = tokens_.nextOutdent(inside, indent, tokens_.size());
    return outdent + (tokens_.closesAt(outdent, indent) ? 1 : 0);
  }

  std::string textOf(size_t first, size_t end) const {
    std::string text;
    for (size_t i = first; i < end; i++) {
      text.append(i > first && tokens_[i].isWord() && tokens_[i - 1].isWord() ? " " : "")
          .append(tokens_[i].text);
    }
    return text;
  }

  Signature signatureOf(const HeadTokens& head, const OpenScope& scope) const {
    return {head.qualifiedName < head.name ? textOf(head.qualifiedName, head.name - 1)
                                           : scope.className,
            textOf(head.name, head.parameters), tokens_.span(at_, head.initializers),
            tokens_.span(at_, head.qualifiedName),
            tokens_.span(head.parameters, tokens_.after(head.parameters))};
  }

  void readFunction(const HeadTokens& head, const OpenScope& scope) {
    const size_t indent = tokens_[at_].indent;
    const bool opens = tokens_.is(head.end, "{");
    const size_t inside = head.end + (opens ? 1 : 0);
    const std::optional<size_t> counted = countedEnd(head.end, indent, scope);
    const size_t end = counted ? *counted : indentedEnd(inside, indent);
    const bool closes = counted || (end > inside && tokens_[end - 1].startsLine &&
                                    tokens_.closesAt(end - 1, indent));
    Statement body{Statement::Kind::Block, tokens_.span(head.end, end),
                   StatementReader(tokens_, inside, end - (closes ? 1 : 0), !counted).readAll(),
                   opens && closes};
    outline.functions.push_back({signatureOf(head, scope),
                                 tokens_.span(head.initializers, head.end), std::move(body),
                                 counted.has_value()});
    at_ = end;
  }

  void readDeclaration(const std::optional<HeadTokens>& head, const OpenScope& scope) {
    // It ends before the next function, whatever it lacks.
    StatementReader reader(tokens_, at_, head ? tokens_.size() : nextHead(at_ + 1), false);
    const Statement statement = reader.readSimple();
    const bool isFunction =
        head && head->end <= reader.position() &&
        (tokens_[head->parameters + 1].isWord() || tokens_.is(head->parameters + 1, ")"));
    outline.declarations.push_back(
        {statement.span, scope.className,
         isFunction ? std::optional(signatureOf(*head, scope)) : std::nullopt, statement.isWhole});
    at_ = reader.position();
  }

  void readInnerScope(size_t brace, const OpenScope& outer) {
    const size_t first = at_;
    size_t key = tokens_.is(first, "template") ? tokens_.afterAngles(first + 1) : first;
    key += tokens_[key].isOneOf("typedef inline public") ? 1U : 0U;
    const bool isClass = tokens_[key].isOneOf("class struct union");
    const std::string name(isClass && tokens_[key + 1].isName() ? tokens_[key + 1].text : "");
    const size_t index = outline.classes.size();
    outline.classes.resize(index + (isClass ? 1 : 0));
    at_ = brace + 1;
    const bool isClosed = readScope({brace, tokens_[first].indent, name, outer.depth + 1});
    if (isClass) {
      outline.classes[index] = {name, tokens_.span(first, at_), isClosed};
    }
  }

  // Returns whether a brace closed it.
  bool readScope(const OpenScope& scope) {
    const bool isLeftOpen = !scope.className.empty() && tokens_.partner(scope.brace) == kNoToken;
    for (bool isIndented = false; at_ < tokens_.size();) {
      const Token& token = tokens_[at_];
      if (token.text == "}" && scope.depth > 0 &&
          !(tokens_.hasStrayCloser() && token.startsLine && token.indent > scope.indent)) {
        at_++;
        return true;
      }
      if (token.text == ";" ||
          (token.isOneOf("public private protected") && tokens_.is(at_ + 1, ":"))) {
        at_ += token.text == ";" ? 1U : 2U;
        continue;
      }
      if (isLeftOpen && isIndented && token.indent <= scope.indent) {
        break;
      }
      isIndented = token.indent > scope.indent;
      readMember(scope);
    }
    return false;
  }

  void readMember(const OpenScope& scope) {
    const size_t brace = scope.depth < kMaxScopeDepth ? scopeBraceAfter(at_) : kNoToken;
    const std::optional<HeadTokens> head = brace == kNoToken ? headAt(at_) : std::nullopt;
    const Token& next = tokens_[head ? head->end : kNoToken];
    const bool lacksItsBrace = tokens_.hasStrayCloser() && next.startsLine && next.isWord() &&
                               next.indent > tokens_[at_].indent;
    if (brace != kNoToken) {
      readInnerScope(brace, scope);
    } else if (head && (next.text == "{" || lacksItsBrace)) {
      readFunction(*head, scope);
    } else {
      readDeclaration(head, scope);
    }
  }

  const CodeTokens tokens_;
  std::vector<size_t> heads_;
  size_t at_ = 0;
};

// The last of `items` that starts at or before `span`, if it holds all of that.
template <typename Item, typename SpanOf>
const Item* itemAround(const std::vector<Item>& items, Span span, SpanOf spanOf) {
  const auto next = std::partition_point(
      items.begin(), items.end(), [&](const Item& item) { return spanOf(item).at <= span.at; });
  return next != items.begin() && span.end() <= spanOf(next[-1]).end() ? &next[-1] : nullptr;
}

}  // namespace

const Function* Outline::functionAround(size_t offset) const {
  return itemAround(functions, {offset, 0}, [](const Function& each) { return each.span(); });
}

const Declaration* Outline::declarationAround(size_t offset) const {
  return itemAround(declarations, {offset, 0}, [](const Declaration& each) { return each.span; });
}

std::vector<const Statement*> Outline::statementsAround(Span span) const {
  const Function* function =
      itemAround(functions, span, [](const Function& each) { return each.body.span; });
  std::vector<const Statement*> path;
  for (const Statement* next = function != nullptr ? &function->body : nullptr; next != nullptr;
       next = itemAround(next->parts, span, [](const Statement& each) { return each.span; })) {
    path.push_back(next);
  }
  return path;
}

Outline outlineOf(std::string_view source) {
  return std::move(OutlineReader(source).outline);
}

}  // namespace fenkit
