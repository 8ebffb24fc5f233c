#ifdef GL_FRAGMENT_PRECISION_HIGH
#define SEG_PRECISE highp
#else
#define SEG_PRECISE mediump
#endif
