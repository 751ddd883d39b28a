//! The traces behind the claims about the exam questions.
