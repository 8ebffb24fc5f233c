// The vertex stage of quads without a shader. projection is two rows of an affine transform.
uniform vec3 projection[2];
attribute vec2 VertexPosition, VertexTexCoord;
attribute vec4 VertexColor;
varying vec2 uv;
varying vec4 tint;
void main() {
  vec3 position = vec3(VertexPosition, 1.0);
  uv = VertexTexCoord;
  tint = VertexColor;
  gl_Position = vec4(dot(projection[0], position), dot(projection[1], position), 0.0, 1.0);
}
