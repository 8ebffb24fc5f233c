#define number float
#define extern uniform
#define Image sampler2D
precision mediump int;
struct VolumeImage { sampler2D slices; SEG_PRECISE vec4 shape; };
uniform SEG_PRECISE vec4 love_ScreenSize;
varying SEG_PRECISE vec4 VaryingTexCoord, VaryingColor;
