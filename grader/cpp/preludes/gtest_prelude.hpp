#ifndef FENKIT_GTEST_PRELUDE_HPP
#define FENKIT_GTEST_PRELUDE_HPP

#include "strings_prelude.hpp"
// After the promise about strings, which it uses.
#include <gtest/gtest.h>

#ifdef FENKIT_DEFINE_GTEST
#define FENKIT_GTEST template
#else
#define FENKIT_GTEST extern template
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

#endif
