// The vertex stage of a shader that does not define position.
vec4 position(mat4 transform, vec4 vertex) { return transform * vertex; }
