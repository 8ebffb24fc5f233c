#define VERTEX
#define Texel texture2D
attribute vec4 VertexPosition, VertexTexCoord, VertexColor;
attribute vec3 VertexNormal;
uniform mat4 TransformProjectionMatrix, TransformMatrix, ProjectionMatrix;
uniform mat3 NormalMatrix;
uniform vec4 ConstantColor;
