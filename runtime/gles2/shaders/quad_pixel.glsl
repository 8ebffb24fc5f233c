// The pixel stage of quads without a shader.
precision SEG_PRECISE float;
uniform sampler2D image;
varying vec2 uv;
varying vec4 tint;
void main() { gl_FragColor = texture2D(image, uv) * tint; }
