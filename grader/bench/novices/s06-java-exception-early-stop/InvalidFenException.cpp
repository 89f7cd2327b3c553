#include "InvalidFenException.hpp"

public class InvalidFenException extends Exception {
  private String message;
  public InvalidFenException(String text) { this.message=text; }
  public String getMessage() { return message; }
}
