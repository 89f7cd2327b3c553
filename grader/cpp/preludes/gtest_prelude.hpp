#ifndef FENKIT_GTEST_PRELUDE_HPP
#define FENKIT_GTEST_PRELUDE_HPP

#include "strings_prelude.hpp"
// After the promise about strings, which it uses.
#include <gtest/gtest.h>

#ifdef FENKIT_DEFINE_GTEST
#define FENKIT_GTEST template
#define FENKIT_GTEST_INLINE template
#else
#define FENKIT_GTEST extern template
#define FENKIT_GTEST_INLINE template <>  // See boost_regex_prelude.hpp.
#endif

// What every TEST and EXPECT_EQ uses.
FENKIT_GTEST std::unique_ptr<std::string>::~unique_ptr();
FENKIT_GTEST std::string* std::unique_ptr<std::string>::get() const;
FENKIT_GTEST std::string* std::unique_ptr<std::string>::operator->() const;
FENKIT_GTEST std::unique_ptr<std::stringstream>::~unique_ptr();
FENKIT_GTEST struct testing::internal::SuiteApiResolver<testing::Test>;
FENKIT_GTEST std::string testing::PrintToString(const std::string&);
FENKIT_GTEST std::string testing::PrintToString(const char* const&);
FENKIT_GTEST std::string testing::PrintToString(const int&);

// EXPECT_EQ of a string and a literal, which makes seven functions for each length of literal.
#define FENKIT_GTEST_EQUAL(LEFT, RIGHT)                                              \
  FENKIT_GTEST_INLINE testing::AssertionResult testing::internal::EqHelper::Compare( \
      const char*, const char*, LEFT, RIGHT);
#define FENKIT_GTEST_LENGTH(N)                             \
  FENKIT_GTEST_EQUAL(const std::string&, const char(&)[N]) \
  FENKIT_GTEST_EQUAL(const char(&)[N], const std::string&)
#define FENKIT_GTEST_FOUR(N) \
  FENKIT_GTEST_LENGTH(N)     \
  FENKIT_GTEST_LENGTH((N) + 1) FENKIT_GTEST_LENGTH((N) + 2) FENKIT_GTEST_LENGTH((N) + 3)
#define FENKIT_GTEST_SIXTEEN(N) \
  FENKIT_GTEST_FOUR(N)          \
  FENKIT_GTEST_FOUR((N) + 4) FENKIT_GTEST_FOUR((N) + 8) FENKIT_GTEST_FOUR((N) + 12)
FENKIT_GTEST_SIXTEEN(1)
FENKIT_GTEST_SIXTEEN(17)

#endif
