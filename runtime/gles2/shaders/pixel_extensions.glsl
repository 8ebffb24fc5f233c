#ifdef GL_OES_standard_derivatives
#extension GL_OES_standard_derivatives : enable
#endif
