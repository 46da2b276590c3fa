// Transcendental functions built only from operations that IEEE 754 defines exactly, because each
// C library rounds its own differently. They are good to a unit or two in a double's last place,
// except that sine, cosine and tangent lose their accuracy past 10^15.
#ifndef MODEL_UDON_VM_ELEMENTARY_H
#define MODEL_UDON_VM_ELEMENTARY_H

#define UDON_PI 3.14159265358979323846

double udon_sin(double x);
double udon_cos(double x);
double udon_tan(double x);
double udon_asin(double x);
double udon_acos(double x);
double udon_atan(double x);
double udon_atan2(double y, double x);
double udon_sinh(double x);
double udon_cosh(double x);
double udon_tanh(double x);
// These round correctly nearly always, so an exact result such as 10 to the 3 comes out exact.
double udon_exp(double x);
double udon_log(double x);
double udon_log10(double x);
double udon_pow(double x, double y);

#endif
