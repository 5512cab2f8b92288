// Elementary functions built from + - * / alone, so that every engine and platform gets the same bits.
// NaN is the language's nil: it comes out wherever it goes in, even in pow(NaN, 0).
#pragma once

namespace gridrule::ir::math {

double pow(double base, double exponent);
double exp(double x);
double log(double x);
double sin(double x);
double cos(double x);
double atan2(double y, double x);
// Exact, with the sign of the divisor; a zero result is +0.
double floored_mod(double dividend, double divisor);

}  // namespace gridrule::ir::math
